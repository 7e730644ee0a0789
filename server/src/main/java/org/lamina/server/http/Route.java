package org.lamina.server.http;

import java.io.IOException;
import java.util.Optional;

/**
 * What answers one method on one path.
 *
 * @param path may have one segment written {@code {id}}, which matches any segment
 */
public record Route(String method, String path, long maxBodyBytes, Manners manners, Handler handler) {
    public static final long DEFAULT_MAX_BODY_BYTES = 16L << 20;

    private static final String ID = "{id}";

    /** Runs off the event loop, so it may block. */
    @FunctionalInterface
    public interface Handler {
        void handle(Exchange exchange) throws IOException;
    }

    public Route(String method, String path, long maxBodyBytes, Handler handler) {
        this(method, path, maxBodyBytes, Manners.USUAL, handler);
    }

    public static Route get(String path, Handler handler) {
        return new Route("GET", path, DEFAULT_MAX_BODY_BYTES, handler);
    }

    public static Route post(String path, Handler handler) {
        return new Route("POST", path, DEFAULT_MAX_BODY_BYTES, handler);
    }

    /** The segment that stands for the id, or "" if the route has none; empty if the path is another route's. */
    Optional<String> match(String requested) {
        int start = path.indexOf(ID);
        if (start < 0) {
            return requested.equals(path) ? Optional.of("") : Optional.empty();
        }
        String suffix = path.substring(start + ID.length());
        int end = requested.length() - suffix.length();
        if (end <= start || !requested.regionMatches(0, path, 0, start) || !requested.endsWith(suffix)) {
            return Optional.empty();
        }
        return Optional.of(requested.substring(start, end)).filter(id -> id.indexOf('/') < 0);
    }
}
