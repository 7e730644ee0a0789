package org.lamina.model.table;

import java.time.YearMonth;
import java.util.Optional;

/**
 * How long a table's months, and the input files that it has filed away, stay.
 *
 * @param months how many stay before the current one
 * @param action what becomes of older months; empty if only input files expire
 * @param folder where archives go, relative to the model file's folder unless absolute
 */
public record Retention(int months, Optional<Action> action, Optional<String> folder) {
    public enum Action {
        ARCHIVE,
        DETACH,
        DROP
    }

    public YearMonth firstKept(YearMonth current) {
        return current.minusMonths(months);
    }

    public boolean drops(YearMonth month, YearMonth current) {
        return action.equals(Optional.of(Action.DROP)) && month.isBefore(firstKept(current));
    }
}
