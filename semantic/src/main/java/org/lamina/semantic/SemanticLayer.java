package org.lamina.semantic;

import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;

/** Opens the cubes of a store's snapshots, and keeps their members for as long as the rows behind them stand. */
@SuppressWarnings("DoNotCallSuggester")
public final class SemanticLayer {
    public SemanticLayer(Engine engine) {}

    /** Cheap: members are read when they are first asked for. An unknown role is an error. */
    public Catalog open(QueryContext context, Access access) {
        throw new UnsupportedOperationException();
    }
}
