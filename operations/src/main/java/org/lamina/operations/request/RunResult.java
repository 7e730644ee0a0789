package org.lamina.operations.request;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.lamina.model.error.LaminaException;
import org.lamina.store.run.Outcome;
import org.lamina.store.run.RowCounts;

/**
 * How a run ended.
 *
 * @param report what it did, found or planned, a line at a time. After a failure, what it had committed before.
 * @param warnings the lines of the report that a caller who shows nothing else should show
 * @param snapshot the last one that it committed
 */
public record RunResult(
        long runId,
        Outcome outcome,
        List<String> report,
        List<String> warnings,
        RowCounts rows,
        OptionalLong snapshot,
        Optional<LaminaException> error) {
    public RunResult {
        report = List.copyOf(report);
        warnings = List.copyOf(warnings);
    }

    /** The status that the {@code lamina} command exits with. */
    public int exitStatus() {
        if (error.isEmpty()) {
            return outcome == Outcome.DIFFERS ? 4 : 0;
        }
        if (snapshot.isPresent()) {
            return 5;
        }
        return switch (error.get().code()) {
            case INVALID_MODEL, INVALID_REQUEST -> 2;
            case LOCKED -> 3;
            default -> 1;
        };
    }

    /** This result, unless the run failed. */
    public RunResult orThrow() {
        if (error.isPresent()) {
            throw error.get();
        }
        return this;
    }
}
