package org.lamina.semantic;

import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.semantic.member.Derived;
import org.lamina.semantic.view.CellCache;
import org.lamina.semantic.view.GrantedCatalog;

/** Opens the cubes of a store's snapshots, and keeps their members for as long as the rows behind them stand. */
public final class SemanticLayer {
    private final Engine engine;
    private final Derived derived = new Derived();
    private final CellCache cells = new CellCache();

    public SemanticLayer(Engine engine) {
        this.engine = engine;
    }

    /** Cheap: members are read when they are first asked for. An unknown role is an error. */
    public Catalog open(QueryContext context, Access access) {
        return new GrantedCatalog(engine, context, derived, cells, access);
    }

    public void clearCaches() {
        derived.clear();
        cells.clear();
    }
}
