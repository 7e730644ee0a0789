package org.lamina.engine.query;

import com.google.common.collect.Streams;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a query reads.
 *
 * @param prunedSegments the segments that cannot hold a passing row
 * @param archived the months whose facts it needs and cannot read, which make it fail
 */
public record ScanReport(int prunedSegments, List<Read> reads, List<YearMonth> archived) {
    public ScanReport {
        reads = List.copyOf(reads);
        archived = List.copyOf(archived);
    }

    /** Segments read from one aggregate, or from the facts if there is none. */
    public record Read(Optional<String> aggregate, int segments, long rows) {
        @Override
        public String toString() {
            return aggregate.map(name -> "aggregate " + name).orElse("facts") + ": " + rows + " rows in " + segments
                    + (segments == 1 ? " segment" : " segments");
        }
    }

    @Override
    public String toString() {
        return Streams.concat(
                        reads.stream().map(Read::toString),
                        archived.stream().map(month -> "the archived facts of " + month + ", so it fails"),
                        Stream.of("segments pruned: " + prunedSegments))
                .collect(Collectors.joining("; "));
    }
}
