package org.lamina.sql;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;
import org.lamina.model.Names;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.model.type.DataType;
import org.lamina.sql.catalog.CatalogTable;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.function.Session;
import org.lamina.sql.parse.Frontend;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;

/** Compiles a row expression as a query on a table that has a column for each path that the expression names. */
final class RowExpression extends SqlShuttle implements RexTerms.Surroundings {
    private static final int SOURCE = 0;

    private final Table table;
    private final Tables tables;
    private final Set<Expression.ColumnValue> read = new LinkedHashSet<>();

    private RowExpression(Table table, Tables tables) {
        this.table = table;
        this.tables = tables;
    }

    static Expression compile(String sql, Table table, Tables tables) {
        Term term = new RowExpression(table, tables).term(sql);
        if (!EngineTerms.fits(term, SOURCE)) {
            throw Mistakes.invalid("A model cannot use " + firstUnfit(term) + ". Load its result as a column.");
        }
        return EngineTerms.expression(term);
    }

    private Term term(String sql) {
        SqlNode expression = requireNonNull(Frontend.parseExpression(sql).accept(this));
        List<Column> columns = new ArrayList<>();
        read.forEach(value -> columns.add(new Column(value.path().toString(), value.type())));
        columns.add(new Column("", DataType.BOOLEAN));
        CatalogTable paths = new CatalogTable("model", table.name(), columns, new CatalogTable.Stored(table));
        SqlSelect query = (SqlSelect) Frontend.parse("SELECT 1 FROM t");
        query.setSelectList(SqlNodeList.of(expression));
        query.setFrom(new SqlIdentifier(table.name(), SqlParserPos.ZERO));
        RelNode tree = new Frontend(new SqlCatalog("model", List.of(paths)))
                .compile(query, sql)
                .tree();
        if (!(tree instanceof Project project && project.getInput() instanceof TableScan)) {
            throw notOfOneRow();
        }
        List<Term> inputs =
                read.stream().<Term>map(value -> new Term.Read(SOURCE, value)).toList();
        return new RexTerms(inputs, this).of(project.getProjects().get(0));
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (call.isA(SqlKind.QUERY) || call.getKind() == SqlKind.OVER) {
            throw notOfOneRow();
        }
        return super.visit(call);
    }

    @Override
    public SqlNode visit(SqlIdentifier identifier) {
        if (identifier.isStar()) {
            throw notOfOneRow();
        }
        List<String> names = new ArrayList<>();
        for (String written : identifier.names) {
            Table owner = tables.follow(table, names);
            names.add(Names.find(owner.columnNames(), name -> name, written).orElse(written));
        }
        Expression.ColumnValue value = tables.value(table, new ColumnPath(names));
        read.add(value);
        return new SqlIdentifier(value.path().toString(), identifier.getParserPosition());
    }

    @Override
    public Term resolve(RexNode node, RexTerms terms) {
        throw notOfOneRow();
    }

    @Override
    public Session session() {
        throw Mistakes.invalid("An expression in a model cannot depend on the connection.");
    }

    @Override
    public LocalDateTime now() {
        throw Mistakes.invalid("An expression in a model cannot depend on the current time.");
    }

    private static Term firstUnfit(Term term) {
        return term.operands().stream()
                .filter(operand -> !EngineTerms.fits(operand, SOURCE))
                .findFirst()
                .map(RowExpression::firstUnfit)
                .orElse(term);
    }

    private static LaminaException notOfOneRow() {
        return Mistakes.invalid(
                "An expression in a model is about one row: it takes no aggregate, subquery or parameter.");
    }
}
