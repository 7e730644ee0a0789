package org.lamina.server.http;

import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** A failure that has a more exact HTTP status than its error code gives. */
public final class HttpRefusal extends LaminaException {
    private static final long serialVersionUID = 1L;

    private final int status;

    HttpRefusal(HttpResponseStatus status, ErrorCode code, String message) {
        super(code, message);
        this.status = status.code();
    }

    HttpRefusal(HttpResponseStatus status, String message) {
        this(status, ErrorCode.INVALID_REQUEST, message);
    }

    public static HttpRefusal notFound(String message) {
        return new HttpRefusal(HttpResponseStatus.NOT_FOUND, message);
    }

    static HttpRefusal tooLarge(long maxBytes) {
        return new HttpRefusal(
                HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
                ErrorCode.LIMIT_EXCEEDED,
                "The request is larger than the limit of " + (maxBytes >> 20) + " MiB.");
    }

    static HttpRefusal stalled(Duration patience) {
        return new HttpRefusal(
                HttpResponseStatus.REQUEST_TIMEOUT,
                ErrorCode.LIMIT_EXCEEDED,
                "Nothing more of the request came for " + patience.toSeconds() + " s.");
    }

    static HttpRefusal busy() {
        return new HttpRefusal(
                HttpResponseStatus.SERVICE_UNAVAILABLE,
                ErrorCode.LIMIT_EXCEEDED,
                "The server is at its limit of " + HttpServer.MAX_CONCURRENT_REQUESTS + " requests at once.");
    }

    static HttpResponseStatus statusOf(Throwable failure) {
        if (failure instanceof HttpRefusal refusal) {
            return HttpResponseStatus.valueOf(refusal.status);
        }
        if (!(failure instanceof LaminaException known)) {
            return HttpResponseStatus.INTERNAL_SERVER_ERROR;
        }
        return switch (known.code()) {
            case INVALID_MODEL, INVALID_REQUEST, INVALID_QUERY -> HttpResponseStatus.BAD_REQUEST;
            case BAD_INPUT, BAD_VALUE, LIMIT_EXCEEDED -> HttpResponseStatus.UNPROCESSABLE_ENTITY;
            case ARCHIVED, LOCKED, CONFLICT, CANCELLED -> HttpResponseStatus.CONFLICT;
            default -> HttpResponseStatus.INTERNAL_SERVER_ERROR;
        };
    }
}
