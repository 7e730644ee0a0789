package org.lamina.xmla.session;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.MdxSession;
import org.lamina.semantic.Access;
import org.lamina.xmla.command.Locks;
import org.lamina.xmla.command.Processing;

/** What the requests of one connection share. Several may run at once. */
public final class Session {
    private static final int MOST_NOTED_CHARACTERS = 1_000;

    /** The latest request, and how many there have been. */
    public record Activity(int requests, String text, Instant start, Optional<Instant> end) {}

    private final String id = UUID.randomUUID().toString();
    private final MdxSession definitions = new MdxSession();
    private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
    private final int number;
    private final Access access;
    private final InstantSource clock;
    private final Instant start;
    private final Processing processing;
    private Activity activity;

    /**
     * Makes one with a new id.
     *
     * @param number 0 for the stand-in that a request outside a session has
     * @param access applies to those of its requests that name no role
     */
    Session(int number, Access access, Locks commands, InstantSource clock) {
        this.number = number;
        this.access = access;
        this.clock = clock;
        start = clock.instant();
        activity = new Activity(0, "", start, Optional.of(start));
        processing = new Processing(commands, id, number > 0);
    }

    public String id() {
        return id;
    }

    /** What Analysis Services calls its SPID. */
    public int number() {
        return number;
    }

    public Instant start() {
        return start;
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

    public synchronized Activity activity() {
        return activity;
    }

    public boolean isBusy() {
        return !running.isEmpty();
    }

    /** Runs a request that {@link #cancelOthers} can stop. The text says what it is. */
    public void run(String text, Cancellation cancellation, Runnable request) {
        running.add(cancellation);
        noteStart(text);
        try {
            request.run();
        } finally {
            noteEnd();
            running.remove(cancellation);
        }
    }

    public void cancelOthers(Cancellation own, String why) {
        running.stream().filter(other -> !other.equals(own)).forEach(other -> other.cancel(why));
    }

    private synchronized void noteStart(String text) {
        String shown = text.substring(0, Math.min(text.length(), MOST_NOTED_CHARACTERS));
        activity = new Activity(activity.requests() + 1, shown, clock.instant(), Optional.empty());
    }

    private synchronized void noteEnd() {
        activity = new Activity(activity.requests(), activity.text(), activity.start(), Optional.of(clock.instant()));
    }
}
