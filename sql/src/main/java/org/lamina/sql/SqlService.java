package org.lamina.sql;

import java.util.List;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.error.LaminaException;
import org.lamina.sql.catalog.SystemTable;

/** Answers SQL. One instance serves any number of threads. Every mistake is a {@link LaminaException}. */
@SuppressWarnings({"DoNotCallSuggester", "unused"})
public final class SqlService {
    public SqlService(Engine engine, List<SystemTable> systemTables) {}

    public SqlResult query(SqlRequest request, QueryContext context) {
        throw new UnsupportedOperationException();
    }

    /** The lines of the plan, which name the aggregate or the facts that each engine query reads. */
    public List<String> explain(SqlRequest request, QueryContext context) {
        throw new UnsupportedOperationException();
    }
}
