package org.lamina.xmla.session;

import java.util.List;
import java.util.Set;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.xml.Element;

/** The Cancel command: it stops the caller's other requests, or ends another session. */
public final class Cancel {
    private static final Set<String> TARGETS = Set.of("SessionID", "SPID", "ConnectionID");

    private Cancel() {}

    /** The visible sessions are those that the caller may end. */
    public static void run(
            Element command, Session own, List<Session> visible, Sessions sessions, Cancellation request) {
        // A session is its own connection, so nothing else is ever associated with it.
        List<Session> targets = command.children().stream()
                .filter(child -> !child.name().equals("CancelAssociated"))
                .map(child -> find(child, visible))
                .toList();
        for (Session target : targets.isEmpty() ? List.of(own) : targets) {
            target.cancelOthers(request, "The request was cancelled.");
            if (!target.equals(own)) {
                sessions.end(target);
            }
        }
    }

    private static Session find(Element target, List<Session> visible) {
        if (!TARGETS.contains(target.name())) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "The option " + target.name() + " of Cancel is not supported.");
        }
        String wanted = target.text().strip();
        return visible.stream()
                .filter(session -> wanted.equalsIgnoreCase(
                        target.name().equals("SessionID") ? session.id() : Integer.toString(session.number())))
                .findFirst()
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "There is no session with the " + target.name() + " " + wanted
                                + " that the caller may cancel. DISCOVER_SESSIONS lists them."));
    }
}
