package org.lamina.store.run;

import java.time.Instant;
import java.util.Optional;

/**
 * One run in the log.
 *
 * @param subject what it works on, such as a table
 * @param ended empty while it runs, and if it was killed
 */
public record RunRow(
        long id,
        String operation,
        String subject,
        Instant started,
        Optional<Instant> ended,
        RunState state,
        Optional<Commits> commits) {
    /** The first and last snapshots that a run committed. Those between may include other runs'. */
    public record Commits(long first, long last) {}
}
