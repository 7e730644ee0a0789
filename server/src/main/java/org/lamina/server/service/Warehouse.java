package org.lamina.server.service;

import com.google.common.base.Suppliers;
import java.util.Map;
import java.util.function.Supplier;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxService;
import org.lamina.operations.Operations;
import org.lamina.operations.request.FolderAccess;
import org.lamina.operations.request.Settings;
import org.lamina.semantic.Access;
import org.lamina.semantic.SemanticLayer;
import org.lamina.sql.SqlService;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;

/** An open store and the services on it. A query language is loaded when it is first used. */
public final class Warehouse implements AutoCloseable {
    private final Store store;
    private final FolderAccess folders;
    private final Engine engine = new Engine();
    private final Operations operations;
    private final Supplier<SqlService> sql;
    private final Supplier<MdxService> mdx = Suppliers.memoize(() -> new MdxService());
    private final Supplier<SemanticLayer> semantic = Suppliers.memoize(() -> new SemanticLayer(engine));

    /** Takes over the store. The environment gives the values of {@code ${NAME}} in a model's sources. */
    public Warehouse(Store store, Map<String, String> environment) {
        this(store, environment, FolderAccess.ANYWHERE);
    }

    public Warehouse(Store store, Map<String, String> environment, FolderAccess folders) {
        this.store = store;
        this.folders = folders;

        Settings defaults = Settings.defaults();
        this.operations = new Operations(
                store, engine, new Settings(environment, this::checkCalculations, defaults.firstRetryDelay(), folders));
        this.sql = Suppliers.memoize(() -> new SqlService(engine, operations.stateTables()));
    }

    public Store store() {
        return store;
    }

    public Engine engine() {
        return engine;
    }

    public Operations operations() {
        return operations;
    }

    public SqlService sql() {
        return sql.get();
    }

    public SemanticLayer semantic() {
        return semantic.get();
    }

    public MdxService mdx() {
        return mdx.get();
    }

    public FolderAccess folders() {
        return folders;
    }

    /** No cache is ever stale, so this only makes the next queries as slow as first ones. */
    public void clearCaches() {
        semantic().clearCaches();
        engine.clearCache();
    }

    @Override
    public void close() {
        try (store;
                engine) {
            operations.close();
        }
    }

    /** The model's reader knows no MDX. The layer is a fresh one, since a staged snapshot may never commit. */
    private void checkCalculations(Snapshot staged) {
        mdx().check(new SemanticLayer(engine).open(QueryContext.on(staged), Access.ALL));
    }
}
