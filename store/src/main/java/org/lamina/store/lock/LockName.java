package org.lamina.store.lock;

import java.time.YearMonth;
import java.util.Optional;

/** What a processing lock covers. Locks conflict when their names are equal, or one is the whole store. */
public record LockName(String text) {
    public static final LockName STORE = new LockName("the store");

    /** Needed to add rows or dictionary values to a table, or to change its notes. */
    public static LockName table(String table) {
        return new LockName("table " + table);
    }

    /** Needed to rewrite segments of a month, or those that have no month. */
    public static LockName month(String table, Optional<YearMonth> month) {
        return new LockName("month " + month.map(YearMonth::toString).orElse("none") + " of " + table);
    }

    boolean conflictsWith(LockName other) {
        return equals(other) || equals(STORE) || other.equals(STORE);
    }

    /** Whether this is the lock on a month of the table that the other locks. */
    boolean isMonthOf(LockName table) {
        return text.startsWith("month ") && table.equals(table(text.substring(text.indexOf(" of ") + " of ".length())));
    }

    @Override
    public String toString() {
        return text;
    }
}
