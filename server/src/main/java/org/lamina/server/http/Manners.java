package org.lamina.server.http;

import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * How the clients of one route are treated.
 *
 * @param headers go on every reply, also on a refusal
 * @param compresses whether replies are in gzip for a client that accepts it
 * @param patience how long a client may neither send its request nor take its reply, while it holds a worker
 * @param origins of the web pages that may call it, such as {@code https://reports.example}
 */
public record Manners(Map<String, String> headers, boolean compresses, Duration patience, Set<String> origins) {
    /** Patient enough for a person who pages through a reply. */
    public static final Manners USUAL = new Manners(Map.of(), false, Duration.ofHours(1), Set.of());

    public Manners {
        headers = Map.copyOf(headers);
        origins = Set.copyOf(origins);
    }
}
