package org.lamina.loader.key;

import java.util.List;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.TableWork;
import org.lamina.store.segment.Segment;

/** A segment's rows, marked where they are to be removed. */
public record StoredRun(Segment segment, MarkedRows marked) {
    public static List<StoredRun> allOf(TableWork work) {
        return work.current().segments().stream()
                .map(segment -> new StoredRun(segment, new MarkedRows(work.rowsOf(segment))))
                .toList();
    }
}
