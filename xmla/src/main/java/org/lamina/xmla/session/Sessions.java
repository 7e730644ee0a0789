package org.lamina.xmla.session;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.lamina.semantic.Access;
import org.lamina.xmla.command.CommandRunner;
import org.lamina.xmla.command.Locks;

/** The open sessions. Clients often leave without ending theirs, so an idle one expires. */
public final class Sessions {
    private static final Duration IDLE_LIMIT = Duration.ofHours(1);
    private static final int MOST_SESSIONS = 10_000;

    private record Use(Session session, Instant time) {}

    /** What one caller may know of the server's callers. */
    public record Overview(List<Session> sessions, List<Locks.Held> locks, Instant now) {}

    private final InstantSource clock;
    private final Locks commands;
    /** The one idle longest is first. */
    private final SequencedMap<String, Use> open = new LinkedHashMap<>();

    private int lastNumber;

    public Sessions(CommandRunner commands, InstantSource clock) {
        this.commands = new Locks(commands, clock);
        this.clock = clock;
    }

    public synchronized Session begin(Access access) {
        lastNumber = lastNumber % Integer.MAX_VALUE + 1;
        Session session = new Session(lastNumber, access, commands, clock);
        open.putLast(session.id(), new Use(session, clock.instant()));
        return session;
    }

    /** For a request outside any session. */
    public Session standIn(Access access) {
        return new Session(0, access, commands, clock);
    }

    /** Counts as a use of the session. */
    public synchronized Optional<Session> find(String id) {
        Optional<Session> found = Optional.ofNullable(open.get(id)).map(Use::session);
        found.ifPresent(this::touch);
        return found;
    }

    public synchronized void touch(Session session) {
        if (open.containsKey(session.id())) {
            open.putLast(session.id(), new Use(session, clock.instant()));
        }
    }

    /** A session's id is all that it takes to use its rights, so a caller with a role learns of no other. */
    public synchronized Overview overview(Session caller, Access access) {
        boolean seesAll = access.role().isEmpty();
        List<Session> sessions = open.values().stream()
                .map(Use::session)
                .filter(session -> seesAll || session.equals(caller))
                .sorted(Comparator.comparingInt(Session::number))
                .toList();
        return new Overview(sessions, seesAll ? commands.held() : List.of(), clock.instant());
    }

    /** Drops its open transaction and releases its locks. */
    public void end(Session session) {
        synchronized (this) {
            open.remove(session.id());
        }
        session.processing().end();
    }

    /** Ends those that are idle for too long or past the limit on their number, but none with a running request. */
    public void expire() {
        removeExpired().forEach(this::end);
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
