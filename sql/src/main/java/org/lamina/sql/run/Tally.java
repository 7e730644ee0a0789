package org.lamina.sql.run;

import org.jspecify.annotations.Nullable;

/** The state of one aggregate function over one group of rows. */
abstract class Tally {
    private int arguments;

    /** Sets how many of a row's values must not be NULL. */
    final Tally needing(int count) {
        arguments = count;
        return this;
    }

    /** Takes the values of the call's terms for one row. */
    final void add(@Nullable Object[] values) {
        for (int i = 0; i < arguments; i++) {
            if (values[i] == null) {
                return;
            }
        }
        take(values);
    }

    abstract void take(Object[] values);

    /** The value so far. More rows may follow. */
    abstract @Nullable Object result();
}
