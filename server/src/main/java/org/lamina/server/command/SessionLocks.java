package org.lamina.server.command;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.lock.ProcessingLocks;

/** The lock on the whole store, held by an XMLA session under one or more ids. Like any other, it dies with the process. */
final class SessionLocks {
    private record Holding(HeldLocks locks, Set<String> ids) {}

    private final ProcessingLocks store;
    private final Duration wait;
    /** A session's calls come one at a time. */
    private final Map<String, Holding> bySession = new ConcurrentHashMap<>();

    SessionLocks(ProcessingLocks store, Duration wait) {
        this.store = store;
        this.wait = wait;
    }

    Optional<HeldLocks> of(String session) {
        return Optional.ofNullable(bySession.get(session)).map(Holding::locks);
    }

    /** Others see the lock's id and not the session's, which would let them act as it. */
    void take(String session, String id) {
        Holding holding = bySession.get(session);
        if (holding == null) {
            holding = new Holding(store.acquire(List.of(LockName.STORE), "XMLA lock " + id, wait), new HashSet<>());
            bySession.put(session, holding);
        }
        holding.ids().add(id);
    }

    void release(String session, String id) {
        Holding holding = bySession.get(session);
        if (holding == null || !holding.ids().remove(id)) {
            throw ProcessingObjects.invalid("This session holds no lock with the ID " + id + ".");
        }
        if (holding.ids().isEmpty()) {
            releaseAll(session);
        }
    }

    void releaseAll(String session) {
        Holding holding = bySession.remove(session);
        if (holding != null) {
            holding.locks().close();
        }
    }
}
