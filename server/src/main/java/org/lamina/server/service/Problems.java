package org.lamina.server.service;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.lamina.clients.api.ApiException;
import org.lamina.clients.api.Problem;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.slf4j.LoggerFactory;

/** Says what a failure means to a user. */
public final class Problems {
    private Problems() {}

    /** Why a file could not be read or written, without its name. */
    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        return String.valueOf(
                failure instanceof FileSystemException file && file.getReason() != null
                        ? file.getReason()
                        : failure.getMessage());
    }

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
