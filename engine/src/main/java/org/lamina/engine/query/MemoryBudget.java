package org.lamina.engine.query;

import java.util.concurrent.atomic.AtomicLong;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The memory that one query may still take. It is counted before it is allocated. */
public final class MemoryBudget {
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public void reserve(long bytes) {
        if (used.addAndGet(bytes) > limit) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query needs more than its " + (limit >> 20) + " MB of memory. Ask for fewer groups or distinct"
                            + " values, or give Lamina a larger heap (JAVA_OPTS=-Xmx...).");
        }
    }

    public long used() {
        return used.get();
    }
}
