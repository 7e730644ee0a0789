package org.lamina.xmla;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxService;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Access;
import org.lamina.semantic.SemanticLayer;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.xmla.command.CommandRunner;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.session.Session;
import org.lamina.xmla.session.Sessions;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Request;
import org.lamina.xmla.xml.XmlReader;
import org.lamina.xmla.xml.XmlWriter;

/** Answers XMLA requests on one store. Any number of threads may call it. */
public final class XmlaService {
    /** The longest request that is read. */
    public static final int MAX_REQUEST_BYTES = 16 << 20;

    private static final System.Logger LOG = System.getLogger(XmlaService.class.getName());

    private final XmlReader reader = new XmlReader();
    private final Sessions sessions;
    private final Calls calls;

    /** @param contexts gives the settings that a request runs with, such as {@code QueryContext::on} */
    public XmlaService(
            Store store,
            SemanticLayer semantic,
            MdxService mdx,
            Function<Snapshot, QueryContext> contexts,
            QueryLimit limit,
            CommandRunner commands) {
        sessions = new Sessions(commands, store.clock());
        calls = new Calls(store, semantic, mdx, contexts, limit, sessions);
    }

    /**
     * Writes the reply to one request, from the latest snapshot, and leaves the stream open. A request that fails gets
     * a SOAP fault. If it fails when part of its reply has been sent, the failure is thrown instead, and the caller must
     * break the connection.
     */
    public void handle(byte[] request, OutputStream reply, Cancellation cancellation) throws IOException {
        XmlWriter xml = new XmlWriter(reply);
        try {
            answer(Request.of(reader.read(request)), cancellation, xml);
        } catch (RuntimeException | OutOfMemoryError failure) {
            noteRefusal(request);
            if (!xml.hasSent()) {
                writeFault(failure, reply);
            } else if (failure instanceof UncheckedIOException broken) {
                throw broken.getCause();
            } else {
                throw failure;
            }
        }
    }

    /**
     * Keeps the session of a request that failed from committing the rest of its open transaction.
     *
     * @param request as much of it as arrived
     */
    public void noteRefusal(byte[] request) {
        for (String id : reader.salvage(request, "Header", "SessionId")) {
            sessions.find(id).ifPresent(session -> session.processing().noteRefusal());
        }
    }

    /** Ends the sessions that have been idle for too long. Each request does so too, but a lock must not wait for one. */
    public void expireSessions() {
        sessions.expire();
    }

    private void answer(Request request, Cancellation cancellation, XmlWriter xml) {
        RequestProperties properties = new RequestProperties(request.call());
        sessions.expire();
        Request.SessionUse use = request.sessionUse();
        Optional<Session> found = switch (use) {
            case NONE -> Optional.of(sessions.standIn(properties.access().orElse(Access.ALL)));
            case BEGIN -> Optional.of(sessions.begin(properties.access().orElse(Access.ALL)));
            case CONTINUE, END -> sessions.find(request.sessionId());
        };
        if (found.isEmpty()) {
            Envelope.writeFault(
                    xml,
                    true,
                    Envelope.UNKNOWN_SESSION_ERROR,
                    "The session " + request.sessionId() + " has ended or expired.");
            return;
        }
        Session session = found.get();
        if (use == Request.SessionUse.END) {
            session.cancelOthers(cancellation, "The session was ended.");
        }
        Envelope.startReply(xml, request, Optional.of(session.id()).filter(id -> use == Request.SessionUse.BEGIN));
        try {
            session.run(request.summary(), cancellation, () -> {
                try {
                    calls.answer(request, properties, session, cancellation, xml);
                } finally {
                    // A session is idle from the end of its request, which may have taken hours.
                    sessions.touch(session);
                }
            });
        } catch (RuntimeException | Error failure) {
            // A fault carries no id, so nobody could use or end the new session.
            if (use == Request.SessionUse.BEGIN) {
                sessions.end(session);
            }
            throw failure;
        } finally {
            if (use == Request.SessionUse.END) {
                sessions.end(session);
            }
        }
        xml.finish();
    }

    /** Writes the fault for a request whose reply the transport could still take back, or never passed on. */
    public static void writeFault(Throwable failure, OutputStream reply) {
        if (failure instanceof LaminaException known) {
            boolean clientsFault = known.code() == ErrorCode.INVALID_REQUEST || known.code() == ErrorCode.INVALID_QUERY;
            Envelope.writeFault(new XmlWriter(reply), clientsFault, Envelope.GENERAL_ERROR, known.getMessage());
        } else {
            LOG.log(System.Logger.Level.ERROR, "An XMLA request failed.", failure);
            Envelope.writeFault(new XmlWriter(reply), false, Envelope.GENERAL_ERROR, "Internal error: " + failure);
        }
    }
}
