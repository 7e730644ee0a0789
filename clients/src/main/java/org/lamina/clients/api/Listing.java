package org.lamina.clients.api;

import java.util.Locale;

/** The tables that describe a store. */
public enum Listing {
    PARTITIONS,
    RUNS,
    WATERMARKS,
    LOCKS,
    SNAPSHOTS;

    /** The name of its command, of its path under {@code /api} and of its SQL system table. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
