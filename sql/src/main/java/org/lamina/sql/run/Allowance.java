package org.lamina.sql.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The memory and the time that a statement may still use outside the engine. For one thread. */
public final class Allowance {
    /** A row's header and its entry in a list or a hash table. */
    private static final int BYTES_PER_ROW = 80;

    private static final int BYTES_PER_NUMBER = 44;
    private static final int BYTES_PER_OTHER = 76;

    private final QueryContext context;
    private long used;

    public Allowance(QueryContext context) {
        this.context = context;
    }

    /** Throws if the statement was cancelled. */
    public void check() {
        context.cancellation().check();
    }

    /** Counts a row that is kept. */
    public void hold(@Nullable Object[] row) {
        long bytes = BYTES_PER_ROW;
        for (Object value : row) {
            bytes += value == null || value instanceof Number ? BYTES_PER_NUMBER : BYTES_PER_OTHER;
            bytes += value instanceof String text ? text.length() : 0;
        }
        hold(bytes);
    }

    public void hold(long bytes) {
        check();
        used += bytes;
        if (used > context.memoryLimit()) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The statement needs more than its " + (context.memoryLimit() >> 20)
                            + " MB of memory to sort, group or join rows."
                            + " Filter them, add a LIMIT, or give Lamina a larger heap (JAVA_OPTS=-Xmx...).");
        }
    }

    /** Reads and keeps all rows. */
    public List<@Nullable Object[]> holdAll(Cursor rows) {
        List<@Nullable Object[]> held = new ArrayList<>();
        rows.forEach(row -> {
            hold(row);
            held.add(row);
        });
        return held;
    }

    public long used() {
        return used;
    }

    /** Frees all that was held since {@link #used} gave that figure. */
    public void releaseTo(long bytes) {
        used = bytes;
    }
}
