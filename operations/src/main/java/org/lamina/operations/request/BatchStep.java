package org.lamina.operations.request;

import java.time.YearMonth;
import java.util.Locale;
import java.util.Optional;

/** One step of a {@link Request.Batch}, on a table or on one of its months. */
public record BatchStep(Action action, String table, Optional<YearMonth> month) {
    public enum Action {
        /** Reads what is new in the source, whatever its month, and the months that were cleared. */
        PROCESS,
        /** Reads all of it again. Rows that the source has purged are never lost. */
        REPROCESS,
        /** Merges increments, and builds the aggregates that are missing. */
        MERGE,
        /** Removes its rows. A whole table also forgets its watermark and batches. */
        CLEAR
    }

    @Override
    public String toString() {
        return action.name().toLowerCase(Locale.ROOT) + " " + table
                + month.map(one -> " " + one).orElse("");
    }
}
