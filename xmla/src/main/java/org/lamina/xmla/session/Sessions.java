package org.lamina.xmla.session;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;

/** The open sessions. Clients often leave without ending theirs, so an idle one expires. */
public final class Sessions {
    private static final Duration IDLE_LIMIT = Duration.ofHours(1);
    private static final int MOST_SESSIONS = 10_000;

    private record Use(Session session, Instant time) {}

    private final InstantSource clock;
    /** The one idle longest is first. */
    private final SequencedMap<String, Use> open = new LinkedHashMap<>();

    public Sessions(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized void add(Session session) {
        open.putLast(session.id(), new Use(session, clock.instant()));
    }

    /** Counts as a use of the session. */
    public synchronized Optional<Session> find(String id) {
        Optional<Session> found = Optional.ofNullable(open.get(id)).map(Use::session);
        found.ifPresent(this::add);
        return found;
    }

    public synchronized void touch(Session session) {
        if (open.containsKey(session.id())) {
            add(session);
        }
    }

    public synchronized void remove(Session session) {
        open.remove(session.id());
    }

    /** Ends those that are idle for too long or past the limit on their number, but none with a running request. */
    public void expire() {
        removeExpired().forEach(Session::end);
    }

    private synchronized List<Session> removeExpired() {
        Instant oldestKept = clock.instant().minus(IDLE_LIMIT);
        List<Session> expired = new ArrayList<>();
        for (Iterator<Use> uses = open.values().iterator(); uses.hasNext(); ) {
            Use use = uses.next();
            if (open.size() <= MOST_SESSIONS && use.time().isAfter(oldestKept)) {
                break;
            }
            if (!use.session().isBusy()) {
                uses.remove();
                expired.add(use.session());
            }
        }
        return expired;
    }
}
