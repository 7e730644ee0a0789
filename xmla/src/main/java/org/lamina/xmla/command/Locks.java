package org.lamina.xmla.command;

import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.query.Cancellation;

/** Passes commands on to a runner, and notes the locks that it has granted, so that they can be listed. */
public final class Locks implements CommandRunner {
    public record Held(Command.Lock lock, String session, Instant since) {}

    private final CommandRunner runner;
    private final InstantSource clock;
    private final Map<String, Held> byId = new ConcurrentHashMap<>();

    public Locks(CommandRunner runner, InstantSource clock) {
        this.runner = runner;
        this.clock = clock;
    }

    /** The oldest first. */
    public List<Held> held() {
        return byId.values().stream().sorted(Comparator.comparing(Held::since)).toList();
    }

    boolean isHeld(String id, String session) {
        Held held = byId.get(id);
        return held != null && held.session().equals(session);
    }

    @Override
    public List<String> run(List<Command> commands, String session, Cancellation cancellation) {
        List<String> warnings = runner.run(commands, session, cancellation);
        if (commands.getFirst() instanceof Command.Lock lock) {
            byId.putIfAbsent(lock.id(), new Held(lock, session, clock.instant()));
        } else if (commands.getFirst() instanceof Command.Unlock unlock) {
            byId.remove(unlock.id());
        }
        return warnings;
    }

    @Override
    public void sessionEnded(String session) {
        runner.sessionEnded(session);
        byId.values().removeIf(held -> held.session().equals(session));
    }
}
