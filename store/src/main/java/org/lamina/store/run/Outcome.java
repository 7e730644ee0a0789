package org.lamina.store.run;

import java.util.Locale;

/** How a run stands, or how it ended. */
public enum Outcome {
    RUNNING,
    DONE,
    /** There was nothing to do. */
    UNCHANGED,
    /** A verification found something wrong, and it still is. */
    DIFFERS,
    /** Another run held a lock that this one needed. */
    LOCKED,
    FAILED,
    CANCELLED,
    /** Its process ended while it was running. */
    KILLED;

    static Outcome parse(String text) {
        return valueOf(text.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
