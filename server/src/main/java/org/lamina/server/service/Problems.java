package org.lamina.server.service;

import org.lamina.clients.api.ApiException;
import org.lamina.clients.api.Problem;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.slf4j.LoggerFactory;

/** Says what a failure means to a user. */
public final class Problems {
    private Problems() {}

    /** A failure that nobody expected is a bug, and only then is a stack trace logged. */
    public static Problem of(Throwable failure) {
        if (failure instanceof LaminaException known) {
            return new Problem(known.code().name(), known.getMessage());
        }
        if (failure instanceof ApiException remote) {
            return remote.problem();
        }
        if (failure instanceof OutOfMemoryError) {
            return new Problem(
                    ErrorCode.LIMIT_EXCEEDED.name(),
                    "Lamina ran out of memory with a heap of "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MiB. Give it more with -Xmx in JAVA_OPTS.");
        }
        LoggerFactory.getLogger(Problems.class).error("Unexpected failure", failure);
        return new Problem(Problem.INTERNAL, "Lamina failed unexpectedly: " + failure);
    }
}
