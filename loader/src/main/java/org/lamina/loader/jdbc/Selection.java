package org.lamina.loader.jdbc;

import java.util.Optional;

/**
 * Spares a source the rows that are not wanted. It may still give some of them, so the caller tests each row itself.
 *
 * @param least the first value that is wanted
 * @param limit the first value after those that are wanted
 */
public record Selection(Optional<String> column, Optional<Object> least, Optional<Object> limit, Nulls nulls) {
    public static final Selection ALL = new Selection(Optional.empty(), Optional.empty(), Optional.empty(), Nulls.TOO);

    /** Whether the rows are wanted in which the column is NULL. */
    public enum Nulls {
        NOT,
        TOO,
        ONLY
    }

    public static Selection range(String column, Optional<Object> least, Optional<Object> limit, boolean withNulls) {
        return new Selection(Optional.of(column), least, limit, withNulls ? Nulls.TOO : Nulls.NOT);
    }

    public static Selection nullsOf(String column) {
        return new Selection(Optional.of(column), Optional.empty(), Optional.empty(), Nulls.ONLY);
    }
}
