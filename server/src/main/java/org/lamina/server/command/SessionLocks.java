package org.lamina.server.command;

import com.google.common.collect.Sets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.lock.ProcessingLocks;

/**
 * The lock on the whole store, held by an XMLA session under one or more ids. Like any other, it dies with the process.
 * A request outside a session cannot be told from the next, so an id is enough to release one.
 */
final class SessionLocks {
    private record Holding(HeldLocks locks, Set<String> ids) {
        Holding with(String id) {
            return new Holding(locks, Set.copyOf(Sets.union(ids, Set.of(id))));
        }

        Holding without(String id) {
            return new Holding(locks, Set.copyOf(Sets.difference(ids, Set.of(id))));
        }
    }

    private final ProcessingLocks store;
    private final Duration wait;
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
        if (bySession.values().stream().anyMatch(holding -> holding.ids().contains(id))) {
            if (of(session).isEmpty()) {
                throw new LaminaException(ErrorCode.LOCKED, "Another caller holds the lock " + id + ".");
            }
        } else if (bySession.computeIfPresent(session, (_, holding) -> holding.with(id)) == null) {
            bySession.put(
                    session, new Holding(store.acquire(List.of(LockName.STORE), "XMLA lock " + id, wait), Set.of(id)));
        }
    }

    synchronized void release(String id) {
        Map.Entry<String, Holding> holder = bySession.entrySet().stream()
                .filter(each -> each.getValue().ids().contains(id))
                .findFirst()
                .orElseThrow(() -> ProcessingObjects.invalid("No lock has the ID " + id + "."));
        if (holder.getValue().ids().size() == 1) {
            releaseAll(holder.getKey());
        } else {
            bySession.computeIfPresent(holder.getKey(), (_, holding) -> holding.without(id));
        }
    }

    void releaseAll(String session) {
        Holding holding = bySession.remove(session);
        if (holding != null) {
            holding.locks().close();
        }
    }
}
