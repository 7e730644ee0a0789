package org.lamina.loader.request;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;

/**
 * What a load does with the rows that are stored already. In a table with a key, every replacing mode also replaces the
 * stored rows that have the keys it brings, wherever they are.
 */
public sealed interface LoadMode {
    /** Upsert for a table with a key, else append. */
    static LoadMode defaultFor(Table table) {
        return table.key().isEmpty() ? Plain.APPEND : Plain.UPSERT;
    }

    /** The modes that take no settings. */
    enum Plain implements LoadMode {
        APPEND,
        UPSERT,
        REPLACE,
        /** Replaces the days that the load has rows for. */
        REPLACE_DAYS,
        DELETE,
        /** Offsets rows that were loaded before. */
        REVERSE
    }

    /** Replaces every day from the first to the last, with or without new rows. A row of another day is refused. */
    record ReplaceDays(LocalDate first, LocalDate last) implements LoadMode {
        public ReplaceDays {
            if (first.isAfter(last)) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST, "The first day, " + first + ", is after the last, " + last + ".");
            }
        }
    }

    /** Replaces a month, or the rows that have none. The sources' rows of other months are left out. */
    record ReplaceMonth(Optional<YearMonth> month) implements LoadMode {}

    /**
     * Replaces the rows whose column, which is not text, lies in a range. Without a key, a row outside it is refused,
     * since the next run would double it.
     *
     * @param withNulls whether the range takes in the rows where the column is NULL
     */
    record ReplaceRange(String column, Optional<Bound> lower, Optional<Bound> upper, boolean withNulls)
            implements LoadMode {}

    /** One end of a range. The value is anything that a row could give for the column. */
    record Bound(Object value, boolean inclusive) {}
}
