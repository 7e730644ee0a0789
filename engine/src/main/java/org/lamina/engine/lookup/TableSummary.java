package org.lamina.engine.lookup;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.lamina.store.file.Frame;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** What takes a pass over a table's list of segments to know. It does not hold the table, which keys it weakly. */
final class TableSummary {
    private final List<Segment> segments;
    private final String version;
    private final Map<Integer, Frame> frames = new ConcurrentHashMap<>();

    TableSummary(TableSnapshot table) {
        segments = Stream.concat(table.segments().stream(), table.countedOutlines().stream())
                .toList();
        Hasher hasher = Hashing.murmur3_128().newHasher();
        segments.forEach(segment -> hasher.putUnencodedChars(segment.id()).putChar('/'));
        version = hasher.hash().toString();
    }

    /** Equal for two states of a table that have the same rows in the same order. */
    String version() {
        return version;
    }

    Frame frame(StoredColumn column) {
        return frames.computeIfAbsent(
                column.id(),
                id -> segments.stream()
                        .map(segment -> segment.frame(column))
                        .reduce(Frame.of(new long[0], 0), Frame::union));
    }
}
