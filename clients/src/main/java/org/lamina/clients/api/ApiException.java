package org.lamina.clients.api;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A request that a server refused or did not answer. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String code;

    ApiException(Problem problem, @Nullable Throwable cause) {
        super(problem.message(), cause);
        this.code = problem.code();
    }

    public Problem problem() {
        return new Problem(code, requireNonNull(getMessage()));
    }
}
