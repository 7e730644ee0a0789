package org.lamina.engine.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a query reads.
 *
 * @param prunedSegments the segments that cannot hold a passing row
 */
public record ScanReport(int prunedSegments, List<Read> reads) {
    public ScanReport {
        reads = List.copyOf(reads);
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
        return Stream.concat(reads.stream().map(Read::toString), Stream.of("segments pruned: " + prunedSegments))
                .collect(Collectors.joining("; "));
    }
}
