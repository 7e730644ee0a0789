package org.lamina.xmla.command;

import java.util.List;
import org.lamina.engine.query.Cancellation;

/** Carries out processing commands. Calls for one session come one at a time, and those for several overlap. */
public interface CommandRunner {
    /**
     * Carries out the commands in order and commits them together, or throws a {@code LaminaException} for the caller.
     * A Lock or an Unlock always comes alone. A lock lasts until its Unlock, which is also sent when its transaction
     * ends, or until {@link #sessionEnded}.
     *
     * @param commands at least one
     * @param session whose locks must not keep these commands out. A request outside a session has an id of its own
     * @return warnings for the caller
     */
    List<String> run(List<Command> commands, String session, Cancellation cancellation);

    /**
     * Releases the locks of a session that has ended or expired, and does not throw. A request outside a session causes
     * no such call, so its lock lasts until an Unlock.
     */
    void sessionEnded(String session);
}
