package org.lamina.xmla;

import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.lamina.engine.Engine;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.error.LaminaException;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.xmla.soap.Envelope;
import org.lamina.xmla.soap.Request;
import org.lamina.xmla.xml.XmlReader;
import org.lamina.xmla.xml.XmlWriter;

/** Answers XMLA requests on one store. Any number of threads may call it. */
public final class XmlaService {
    /** The longest request that is read. */
    public static final int MAX_REQUEST_BYTES = 16 << 20;

    private final XmlReader reader = new XmlReader();

    /** @param contexts gives the settings that a request runs with, such as {@code QueryContext::on} */
    public XmlaService(Store store, Engine engine, Function<Snapshot, QueryContext> contexts) {}

    /**
     * Writes the reply to one request, from the latest snapshot, and leaves the stream open. A request that fails gets
     * a SOAP fault. If it fails when part of its reply has been sent, the failure is thrown instead, and the caller must
     * break the connection.
     */
    public void handle(byte[] request, OutputStream reply, Cancellation cancellation) throws IOException {
        try {
            refuse("Not supported: " + Request.of(reader.read(request)).call().name(), reply);
        } catch (LaminaException e) {
            refuse(e.getMessage(), reply);
        }
    }

    /** Writes the fault for a request that the transport will not pass on, such as one that is too long. */
    public static void refuse(String message, OutputStream reply) {
        Envelope.writeFault(new XmlWriter(reply), true, Envelope.GENERAL_ERROR, message);
    }
}
