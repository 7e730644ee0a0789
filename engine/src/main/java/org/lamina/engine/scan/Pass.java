package org.lamina.engine.scan;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.group.Grouper;

/**
 * One segment to read, and the states that its rows feed.
 *
 * @param aggregate the name of the aggregate that the segment is, if it is one
 */
public record Pass(FilteredSegment source, Optional<String> aggregate, List<Grouper.Feed> feeds) {
    public static Pass overFacts(FilteredSegment facts, int stateCount) {
        return new Pass(
                facts,
                Optional.empty(),
                IntStream.range(0, stateCount)
                        .mapToObj(state -> new Grouper.Feed(state, false))
                        .toList());
    }
}
