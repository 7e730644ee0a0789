package org.lamina.engine.query;

import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Lets one thread stop work that others are doing. */
public final class Cancellation {
    private volatile @Nullable String reason;

    /** The reason is the message that the work fails with. */
    public void cancel(String why) {
        reason = why;
    }

    /** Throws if the work was cancelled. Long loops call this now and then. */
    public void check() {
        String why = reason;
        if (why != null) {
            throw new LaminaException(ErrorCode.CANCELLED, why);
        }
    }
}
