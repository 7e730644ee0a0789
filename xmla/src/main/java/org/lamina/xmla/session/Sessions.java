package org.lamina.xmla.session;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The open sessions. Clients often leave without ending theirs, so an idle one expires. */
public final class Sessions {
    private static final Duration IDLE_LIMIT = Duration.ofHours(1);
    private static final int MOST_SESSIONS = 10_000;

    private final Cache<String, Session> open;

    public Sessions(InstantSource clock) {
        Ticker ticker = new Ticker() {
            @Override
            public long read() {
                return TimeUnit.MILLISECONDS.toNanos(clock.millis());
            }
        };
        open = CacheBuilder.newBuilder()
                .ticker(ticker)
                .expireAfterAccess(IDLE_LIMIT)
                .concurrencyLevel(1)
                .maximumSize(MOST_SESSIONS)
                .build();
    }

    /** Past the limit, the session that has been idle longest expires. */
    public void add(Session session) {
        open.put(session.id(), session);
    }

    public Optional<Session> find(String id) {
        return Optional.ofNullable(open.getIfPresent(id));
    }

    public void remove(Session session) {
        open.invalidate(session.id());
    }
}
