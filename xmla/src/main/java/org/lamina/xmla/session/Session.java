package org.lamina.xmla.session;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.MdxSession;
import org.lamina.semantic.Access;

/** What the requests of one connection share. Several may run at once. */
public final class Session {
    private final String id = UUID.randomUUID().toString();
    private final MdxSession definitions = new MdxSession();
    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
    private final Access access;

    /** @param access applies to those of its requests that name no role */
    public Session(Access access) {
        this.access = access;
    }

    public String id() {
        return id;
    }

    public MdxSession definitions() {
        return definitions;
    }

    public Access access() {
        return access;
    }

    /** Runs a request that {@link #cancelOthers} can stop. */
    public void run(Cancellation cancellation, Runnable request) {
        running.add(cancellation);
        try {
            request.run();
        } finally {
            running.remove(cancellation);
        }
    }

    public void cancelOthers(Cancellation own, String why) {
        running.stream().filter(other -> !other.equals(own)).forEach(other -> other.cancel(why));
    }
}
