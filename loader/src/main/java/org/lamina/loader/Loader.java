package org.lamina.loader;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.lamina.engine.Engine;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.request.MergeResult;
import org.lamina.loader.request.Staging;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;

/** Stages changes to tables. */
@SuppressWarnings("DoNotCallSuggester")
public final class Loader {
    public Loader(Store store, Engine engine) {}

    public LoadResult load(Load load, Staging staging) {
        throw new UnsupportedOperationException();
    }

    public LoadResult unload(String table, String batchId, Staging staging) {
        throw new UnsupportedOperationException();
    }

    public List<Optional<YearMonth>> unmergedMonths(Snapshot snapshot, String table) {
        throw new UnsupportedOperationException();
    }

    public List<Optional<YearMonth>> dueMonths(Snapshot snapshot, String table) {
        throw new UnsupportedOperationException();
    }

    public MergeResult merge(String table, Optional<YearMonth> month, Staging staging) {
        throw new UnsupportedOperationException();
    }

    public List<String> conform(Staging staging) {
        throw new UnsupportedOperationException();
    }
}
