package org.lamina.model.error;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user. Any other exception is a bug of ours. */
public class LaminaException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public LaminaException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public LaminaException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
