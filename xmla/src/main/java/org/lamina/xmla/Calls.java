package org.lamina.xmla;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxService;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.SemanticLayer;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.xmla.discover.Discovery;
import org.lamina.xmla.discover.Rowsets;
import org.lamina.xmla.execute.Statements;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.session.Session;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Request;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XmlWriter;

/** Does what the body of a request asks, on a snapshot that stays pinned until the result is written. */
final class Calls {
    private final Store store;
    private final SemanticLayer semantic;
    private final MdxService mdx;
    private final Function<Snapshot, QueryContext> contexts;
    private final QueryLimit limit;
    private final Rowsets rowsets = new Rowsets();
    private final Statements statements;

    Calls(
            Store store,
            SemanticLayer semantic,
            MdxService mdx,
            Function<Snapshot, QueryContext> contexts,
            QueryLimit limit) {
        this.limit = limit;
        this.store = store;
        this.semantic = semantic;
        this.mdx = mdx;
        this.contexts = contexts;
        statements = new Statements(mdx);
    }

    /** Writes the root element of the reply. */
    void answer(
            Request request, RequestProperties properties, Session session, Cancellation cancellation, XmlWriter xml) {
        Access access = properties.access().orElse(session.access());
        Function<SnapshotLease, Catalog> open =
                lease -> semantic.open(contexts.apply(lease.snapshot()).withCancellation(cancellation), access);
        if (request.isDiscover()) {
            limit.enforce(cancellation, () -> {
                try (SnapshotLease lease = store.tryPin().orElse(null)) {
                    Discovery from =
                            new Discovery(properties, Optional.ofNullable(lease).map(open), mdx, session.definitions());
                    rowsets.answer(request.call(), from, cancellation, xml);
                }
            });
            return;
        }
        Element command = command(request.call());
        if (command.name().equals("Cancel")) {
            cancel(command, session, cancellation);
            Envelope.writeEmptyRoot(xml);
        } else if (!command.name().equals("Statement")) {
            if (access.role().isPresent()) {
                session.processing().noteRefusal();
                throw invalid("A role only reads, so " + command.name() + " cannot be sent with Roles.");
            }
            session.processing().answer(command, cancellation, xml);
        } else if (command.text().isBlank()) {
            Envelope.writeEmptyRoot(xml);
        } else {
            limit.enforce(cancellation, () -> {
                try (SnapshotLease lease = store.pin()) {
                    statements.answer(
                            command.text(), request.call(), properties, open.apply(lease), session.definitions(), xml);
                }
            });
        }
    }

    private static Element command(Element call) {
        List<Element> commands = call.childrenAt("Command");
        if (commands.size() != 1) {
            throw invalid("An Execute needs a Command that holds one element, such as Statement.");
        }
        Element command = commands.get(0);
        if (command.name().equals("Statement") && !command.children().isEmpty()) {
            throw invalid("A Statement holds only text. Write < as &lt;.");
        }
        return command;
    }

    private static void cancel(Element command, Session session, Cancellation own) {
        for (Element target : command.children()) {
            if (!target.name().equals("SessionID") || !target.text().strip().equalsIgnoreCase(session.id())) {
                throw invalid("Cancel stops the requests of its own session only, so it cannot take this "
                        + target.name() + ".");
            }
        }
        session.cancelOthers(own, "The request was cancelled.");
    }

    private static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
