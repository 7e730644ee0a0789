package org.lamina.store.run;

import java.util.Optional;

/**
 * The part of a run's log row that changes as it goes.
 *
 * @param stage what it is doing, or did last
 * @param window the ranges of watermarks that it has committed
 */
public record RunState(Outcome outcome, String stage, String window, RowCounts rows, Optional<String> error) {
    public static final RunState STARTED = new RunState(Outcome.RUNNING, "start", "", RowCounts.NONE, Optional.empty());
}
