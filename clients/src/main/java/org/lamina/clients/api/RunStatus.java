package org.lamina.clients.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run stands, or how it ended.
 *
 * @param outcome running, done, unchanged, differs, locked, failed, cancelled or killed
 * @param progress while it runs
 * @param notices why it has stood still so far, such as a wait for a lock
 * @param report what it did, found or planned; after a failure, what it had committed before
 * @param snapshot the last one that it committed
 * @param exitStatus that of the {@code lamina} command, once it has ended
 */
@JsonIgnoreProperties(ignoreUnknown = true)
public record RunStatus(
        long id,
        String outcome,
        @Nullable Progress progress,
        List<String> notices,
        List<String> report,
        @Nullable Counts rows,
        @Nullable Long snapshot,
        @Nullable Problem error,
        @Nullable Integer exitStatus) {
    public static final String RUNNING = "running";

    /** The stage's share that is done runs from 0 to 1, and is 0 while unknown. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Progress(String stage, long rows, double share) {}

    /** The rows that a run has handled. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Counts(long read, long written, long removed, long rejected) {}

    public RunStatus {
        notices = Json.copyOf(notices, "notices");
        report = Json.copyOf(report, "report");
    }

    public boolean hasEnded() {
        return !RUNNING.equals(outcome);
    }

    /** This status, unless the run failed. */
    public RunStatus orThrow() {
        if (error != null) {
            throw new ApiException(error, null);
        }
        return this;
    }
}
