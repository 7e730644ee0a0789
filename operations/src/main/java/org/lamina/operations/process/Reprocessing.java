package org.lamina.operations.process;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.request.MergeResult;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.feed.Sources;
import org.lamina.operations.feed.TableFeed;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.TableLocks;
import org.lamina.store.lock.LockName;

/** The {@code process --month} operation. Queries see the old month until the new one is complete and merged. */
public final class Reprocessing {
    private Reprocessing() {}

    public static void reprocess(Request.Reprocess request, Run run) {
        try (TableLocks held = TableLocks.take(run, () -> List.of(table(request, run)))) {
            Table table = held.tables().get(0);
            run.lockToo(held.locks(), LockName.month(table.name(), Optional.of(request.month())));
            Sources sources = new Sources(run);
            TableFeed feed = sources.feedOf(table, request.dropPurged()).orElseThrow();
            sources.reading(() -> run.commit(held.locks(), change -> {
                change.endRun();
                return stage(feed, request.month(), change);
            }));
        }
    }

    private static Table table(Request.Reprocess request, Run run) {
        return Merges.requireMonths(Processing.requireFeed(run.services().table(request.table())));
    }

    static MergeResult stage(TableFeed feed, YearMonth month, Change change) {
        String table = feed.table().name();
        new ArchiveNotes(change.transaction(), table).find(month).ifPresent(archived -> {
            throw archived.refuse(table, "it is not read again");
        });
        feed.purgedOf(month, change).ifPresent(days -> {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "The source of table " + table + " has purged rows " + days + ", so " + month
                            + " was left as it is. To lose those rows, add --drop-purged.");
        });
        feed.reload(Optional.of(month), change);
        return Merges.stage(table, Optional.of(month), change);
    }
}
