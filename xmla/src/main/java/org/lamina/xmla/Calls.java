package org.lamina.xmla;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
import org.lamina.xmla.dmv.DmvQuery;
import org.lamina.xmla.execute.Parameters;
import org.lamina.xmla.execute.Statements;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.session.Cancel;
import org.lamina.xmla.session.Session;
import org.lamina.xmla.session.Sessions;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Request;
import org.lamina.xmla.xml.Element;
import org.lamina.xmla.xml.XmlWriter;

/** Does what the body of a request asks, on a snapshot that stays pinned until the result is written. */
final class Calls {
    private record Caller(RequestProperties properties, Session session, Cancellation cancellation) {
        Access access() {
            return properties.access().orElse(session.access());
        }
    }

    private final Store store;
    private final SemanticLayer semantic;
    private final MdxService mdx;
    private final Function<Snapshot, QueryContext> contexts;
    private final QueryLimit limit;
    private final Sessions sessions;
    private final Rowsets rowsets = new Rowsets();
    private final Statements statements;

    Calls(
            Store store,
            SemanticLayer semantic,
            MdxService mdx,
            Function<Snapshot, QueryContext> contexts,
            QueryLimit limit,
            Sessions sessions) {
        this.store = store;
        this.semantic = semantic;
        this.mdx = mdx;
        this.contexts = contexts;
        this.limit = limit;
        this.sessions = sessions;
        statements = new Statements(mdx);
    }

    /** Writes the root element of the reply. */
    void answer(
            Request request, RequestProperties properties, Session session, Cancellation cancellation, XmlWriter xml) {
        Caller caller = new Caller(properties, session, cancellation);
        if (request.isDiscover()) {
            discover(caller, from -> rowsets.answer(request.call(), from, cancellation, xml));
            return;
        }
        Element command = command(request.call());
        switch (command.name()) {
            case "Statement" -> execute(command.text(), request.call(), caller, xml);
            case "Cancel" -> {
                List<Session> visible =
                        sessions.overview(session, caller.access()).sessions();
                Cancel.run(command, session, visible, sessions, cancellation);
                Envelope.writeEmptyRoot(xml);
            }
            default -> {
                if (caller.access().role().isPresent()) {
                    throw invalid("A role only reads, so " + command.name() + " cannot be sent with Roles.");
                }
                checkCatalog(properties);
                session.processing().answer(command, cancellation, xml);
            }
        }
    }

    /** A store without a model takes any name, since a Restore is what gives it one. */
    private void checkCatalog(RequestProperties properties) {
        try (SnapshotLease lease = store.tryPin().orElse(null)) {
            if (lease != null) {
                properties.checkCatalog(lease.snapshot().model().name());
            }
        }
    }

    private void execute(String statement, Element call, Caller caller, XmlWriter xml) {
        if (statement.isBlank()) {
            Envelope.writeEmptyRoot(xml);
            return;
        }
        Optional<DmvQuery> ofView = DmvQuery.parse(statement);
        if (ofView.isPresent()) {
            DmvQuery query = ofView.get();
            discover(
                    caller,
                    from -> query.answer(
                            rowsets.named(query.rowsetName(), from),
                            from,
                            Parameters.of(call),
                            caller.properties().content(),
                            caller.cancellation(),
                            xml));
            return;
        }
        limit.enforce(caller.cancellation(), () -> {
            try (SnapshotLease lease = store.pin()) {
                statements.answer(
                        statement,
                        call,
                        caller.properties(),
                        open(lease, caller),
                        caller.session().definitions(),
                        xml);
            }
        });
    }

    private void discover(Caller caller, Consumer<Discovery> answer) {
        limit.enforce(caller.cancellation(), () -> {
            try (SnapshotLease lease = store.tryPin().orElse(null)) {
                answer.accept(new Discovery(
                        caller.properties(),
                        Optional.ofNullable(lease).map(pinned -> open(pinned, caller)),
                        mdx,
                        caller.session().definitions(),
                        caller.access(),
                        () -> sessions.overview(caller.session(), caller.access())));
            }
        });
    }

    private Catalog open(SnapshotLease lease, Caller caller) {
        return semantic.open(contexts.apply(lease.snapshot()).withCancellation(caller.cancellation()), caller.access());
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

    private static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
