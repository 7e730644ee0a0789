package org.lamina.server.service;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Rows;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxRequest;
import org.lamina.mdx.MdxService;
import org.lamina.mdx.result.CellSet;
import org.lamina.mdx.result.FactRows;
import org.lamina.mdx.result.MdxResult;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.semantic.Access;
import org.lamina.server.output.Cells;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;

/** Writes the answer to one query, in either language, as a table. */
final class Answer {
    private final Query query;
    private final QueryContext context;
    private final Rows rows;

    /** Gives rows, then null. */
    @FunctionalInterface
    interface Cursor {
        @Nullable
        List<@Nullable Object> next();
    }

    Answer(Query query, QueryContext context, Rows rows) {
        this.query = query;
        this.context = context;
        this.rows = rows;
    }

    void writeFrom(Warehouse warehouse) throws IOException {
        if (query.language().equals(Query.SQL)) {
            answerSql(warehouse.sql());
        } else {
            Access access = new Access(Optional.ofNullable(query.role()));
            answerMdx(warehouse.mdx(), MdxRequest.of(warehouse.semantic().open(context, access), query.text()));
        }
    }

    /** Most failures come with the first row, so it is fetched before anything is written. */
    static void copy(List<Column> columns, Cursor cursor, Rows rows) throws IOException {
        List<@Nullable Object> row = cursor.next();
        rows.header(columns.stream().map(Column::name).toList());
        for (; row != null; row = cursor.next()) {
            List<@Nullable Object> cells = new ArrayList<>(row.size());
            for (Object value : row) {
                cells.add(Cells.of(value));
            }
            rows.row(cells);
        }
        rows.end();
    }

    private void answerSql(SqlService sql) throws IOException {
        SqlRequest request = SqlRequest.of(query.text()).withRole(Optional.ofNullable(query.role()));
        if (query.explain()) {
            writePlan(sql.explain(request, context));
            return;
        }
        try (SqlResult result = sql.query(request, context)) {
            copy(result.columns(), result::next, rows);
        }
    }

    private void answerMdx(MdxService mdx, MdxRequest request) throws IOException {
        if (query.explain()) {
            writePlan(mdx.explain(request).lines().toList());
            return;
        }
        MdxResult result = mdx.execute(request);
        if (result instanceof CellSet cells) {
            new CellTable(cells, query).write(rows, context.cancellation());
        } else if (result instanceof FactRows facts) {
            copy(facts.columns(), facts::next, rows);
        } else {
            throw new LaminaException(
                    ErrorCode.INVALID_QUERY,
                    "This statement asks for nothing, and what it sets lasts only for an XMLA session. Define members and sets with WITH.");
        }
    }

    private void writePlan(List<String> lines) throws IOException {
        rows.header(List.of("plan"));
        for (String line : lines) {
            rows.row(List.of(line));
        }
        rows.end();
    }
}
