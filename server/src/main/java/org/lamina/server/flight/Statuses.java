package org.lamina.server.flight;

import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightRuntimeException;
import org.lamina.model.error.LaminaException;
import org.lamina.server.service.Problems;

/** Failures as Flight's clients know them: a status and a message, with no stack trace. */
final class Statuses {
    private Statuses() {}

    static FlightRuntimeException invalid(String message) {
        return CallStatus.INVALID_ARGUMENT.withDescription(message).toRuntimeException();
    }

    static FlightRuntimeException of(Throwable failure) {
        if (failure instanceof FlightRuntimeException worded) {
            return worded;
        }
        return statusOf(failure).withDescription(Problems.of(failure).message()).toRuntimeException();
    }

    private static CallStatus statusOf(Throwable failure) {
        if (!(failure instanceof LaminaException known)) {
            return failure instanceof OutOfMemoryError ? CallStatus.RESOURCE_EXHAUSTED : CallStatus.INTERNAL;
        }
        return switch (known.code()) {
            case INVALID_QUERY, INVALID_MODEL, INVALID_REQUEST, BAD_VALUE, BAD_INPUT -> CallStatus.INVALID_ARGUMENT;
            case CANCELLED -> CallStatus.CANCELLED;
            case LIMIT_EXCEEDED -> CallStatus.RESOURCE_EXHAUSTED;
            default -> CallStatus.INTERNAL;
        };
    }
}
