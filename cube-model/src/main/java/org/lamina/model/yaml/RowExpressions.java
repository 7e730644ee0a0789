package org.lamina.model.yaml;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.lamina.model.ModelFile.RowSql;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;

/** Reads a column, a path or SQL over a table's row, and remembers what the SQL compiled to. */
final class RowExpressions {
    private static final Pattern PATH = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_.]*");

    private final Tables tables;
    private final ExpressionCompiler compiler;
    private final Map<RowSql, Expression> compiled = new HashMap<>();

    RowExpressions(Tables tables, ExpressionCompiler compiler) {
        this.tables = tables;
        this.compiler = compiler;
    }

    Expression read(Setting setting, Table table) {
        String text = setting.text();
        if (PATH.matcher(text).matches() || Paths.find(text, table, tables).isPresent()) {
            return Paths.column(setting, table, tables);
        }
        return compiled.computeIfAbsent(
                new RowSql(table.name(), text), sql -> setting.check(() -> compiler.compile(text, table, tables)));
    }

    Map<RowSql, Expression> compiled() {
        return compiled;
    }
}
