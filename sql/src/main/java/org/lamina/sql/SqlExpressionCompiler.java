package org.lamina.sql;

import org.lamina.model.expression.Expression;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.sql.parse.Mistakes;

/** Compiles a model's row expressions. Creating one loads nothing; the first call loads the SQL parser. */
public final class SqlExpressionCompiler implements ExpressionCompiler {
    @Override
    public Expression compile(String sql, Table table, Tables tables) {
        try {
            return RowExpression.compile(sql, table, tables);
        } catch (StackOverflowError e) {
            throw Mistakes.tooDeep(e);
        }
    }
}
