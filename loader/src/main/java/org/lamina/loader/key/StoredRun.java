package org.lamina.loader.key;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Rows that a table has, marked where they are to be removed.
 *
 * @param segment empty for rows that were read from an archive
 * @param archivedMonth the month that they are archived in, or held for
 */
public record StoredRun(Optional<Segment> segment, Optional<YearMonth> archivedMonth, MarkedRows marked) {
    /** The table's segments, with those that are held. */
    public static List<StoredRun> allOf(TableWork work) {
        TableSnapshot table = work.current();
        return Stream.concat(
                        table.segments().stream().map(segment -> of(work, segment, Optional.empty())),
                        table.held().stream().map(segment -> of(work, segment, segment.month())))
                .toList();
    }

    public static StoredRun of(TableWork work, Segment segment, Optional<YearMonth> archivedMonth) {
        return new StoredRun(Optional.of(segment), archivedMonth, new MarkedRows(work.rowsOf(segment)));
    }

    public int count() {
        return marked.rows().count();
    }
}
