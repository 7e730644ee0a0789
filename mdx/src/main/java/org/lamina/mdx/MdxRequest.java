package org.lamina.mdx;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.lamina.semantic.Catalog;

/**
 * One statement and what it runs with.
 *
 * @param catalog carries the snapshot, the caller's role, the use of aggregates and the cancellation
 * @param parameters values for {@code Parameter("name", ...)} and {@code @name}; members and sets are given as text
 */
public record MdxRequest(
        Catalog catalog, String text, Map<String, Object> parameters, MdxSession session, Optional<Duration> timeout) {
    public MdxRequest {
        parameters = Map.copyOf(parameters);
    }

    /** With no parameters, a session of its own and no time limit. */
    public static MdxRequest of(Catalog catalog, String text) {
        return new MdxRequest(catalog, text, Map.of(), new MdxSession(), Optional.empty());
    }

    public MdxRequest withParameters(Map<String, Object> values) {
        return new MdxRequest(catalog, text, values, session, timeout);
    }

    public MdxRequest withSession(MdxSession connection) {
        return new MdxRequest(catalog, text, parameters, connection, timeout);
    }

    public MdxRequest withTimeout(Duration limit) {
        return new MdxRequest(catalog, text, parameters, session, Optional.of(limit));
    }
}
