package org.lamina.operations.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.operations.feed.Extraction;
import org.lamina.operations.feed.FileFeed;
import org.lamina.operations.feed.JdbcFeed;
import org.lamina.operations.feed.Sources;
import org.lamina.operations.feed.TableFeed;
import org.lamina.operations.feed.Watermarks;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.TableLocks;
import org.lamina.store.lock.HeldLocks;

/** The {@code process} operation: all tables in one commit or, in a catch-up, in one commit for each window. */
public final class Processing {
    private final Request.Process request;
    private final Run run;
    private final Sources sources;
    private final List<TableFeed> feeds = new ArrayList<>();
    private final Map<String, Extraction> extractions = new HashMap<>();

    private Processing(Request.Process request, Run run) {
        this.request = request;
        this.run = run;
        this.sources = new Sources(run);
    }

    public static void process(Request.Process request, Run run) {
        Supplier<List<Table>> fed = () -> fedTables(request, run.services());
        try (TableLocks held = TableLocks.take(run, fed)) {
            new Processing(request, run).load(held.tables(), held.locks());
        }
        if (request.merge()) {
            Merges.mergeDue(run.services().tables(request.tables()), run);
        }
    }

    /** Refuses a table that has nowhere to be read from. */
    static Table requireFeed(Table table) {
        if (table.feed().isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Table " + table.name() + " has no 'from:' in the model. Give it one, or use load.");
        }
        return table;
    }

    private static List<Table> fedTables(Request.Process request, Services services) {
        List<Table> tables = services.tables(request.tables());
        if (request.until().isPresent()
                && tables.stream().allMatch(table -> Watermarks.of(table).isEmpty())) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "--until needs a table that has a watermark.");
        }
        return request.tables().isEmpty()
                ? tables.stream().filter(table -> table.feed().isPresent()).toList()
                : tables.stream().map(Processing::requireFeed).toList();
    }

    private void load(List<Table> tables, HeldLocks locks) {
        tables.forEach(
                table -> feeds.add(sources.feedOf(table, request.dropPurged()).orElseThrow()));
        int windows = sources.reading(this::plan);
        for (int index = 0; index < windows; index++) {
            int window = index;
            run.setWindow(window, windows);
            sources.reading(() -> run.commit(locks, change -> stage(window, window == windows - 1, change)));
        }
        run.setWindow(0, 1);
        feeds.stream()
                .filter(FileFeed.class::isInstance)
                .map(FileFeed.class::cast)
                .forEach(FileFeed::fileAway);
    }

    /** Returns the number of windows. */
    private int plan() {
        Tables tables = run.services().latest(snapshot -> snapshot.model().tables());
        List<Extraction> facts = new ArrayList<>();
        for (TableFeed feed : feeds) {
            Table table = feed.table();
            if (feed instanceof JdbcFeed jdbc && Watermarks.of(table).isPresent()) {
                Extraction extraction = new Extraction(
                        jdbc,
                        run.services()
                                .latest(snapshot ->
                                        Watermarks.read(run.services().store(), snapshot, table)),
                        request.until());
                extractions.put(table.name(), extraction);
                // A dimension goes ahead: an old fact may refer to a row that was last changed today.
                if (table.partition().isPresent()
                        || tables.referencedColumns(table).isEmpty()) {
                    facts.add(extraction);
                }
            }
        }
        Extraction.align(facts);
        return extractions.values().stream().mapToInt(Extraction::windows).max().orElse(1);
    }

    private Change stage(int window, boolean last, Change change) {
        for (TableFeed feed : feeds) {
            Extraction extraction = extractions.get(feed.table().name());
            if (extraction != null) {
                extraction.stage(window, last, change);
            } else if (feed instanceof JdbcFeed whole && (window == 0 || last)) {
                // Again at the end of a catch-up, so that it is as recent as the rows that refer to it.
                whole.mirror(change);
            } else if (feed instanceof FileFeed files && window == 0) {
                files.catchUp(change);
            }
        }
        if (last && !request.merge()) {
            change.endRun();
        }
        return change;
    }
}
