package org.lamina.xmla.session;

import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.MdxSession;
import org.lamina.semantic.Access;
import org.lamina.xmla.command.CommandRunner;
import org.lamina.xmla.command.Processing;

/** What the requests of one connection share. Several may run at once. */
public final class Session {
    private final String id = UUID.randomUUID().toString();
    private final MdxSession definitions = new MdxSession();
    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
    private final Access access;
    private final Processing processing;

    /**
     * Makes one with a new id.
     *
     * @param access applies to those of its requests that name no role
     * @param lasting false for the stand-in that a request outside a session has
     */
    public Session(Access access, CommandRunner commands, boolean lasting) {
        this.access = access;
        processing = new Processing(commands, id, lasting);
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

    public Processing processing() {
        return processing;
    }

    /** Drops its open transaction and releases its locks. */
    public void end() {
        processing.end();
    }

    boolean isBusy() {
        return !running.isEmpty();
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
