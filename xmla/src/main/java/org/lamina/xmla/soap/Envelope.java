package org.lamina.xmla.soap;

import java.util.List;
import java.util.Optional;
import org.lamina.xmla.xml.XmlWriter;

/** Writes what surrounds every reply. */
public final class Envelope {
    /** The number that XMLA servers give to an error with no more special meaning to clients. */
    public static final long GENERAL_ERROR = 0xC10A0049L;

    /** Makes a client open a new session and try again. */
    public static final long UNKNOWN_SESSION_ERROR = 0xC10C000AL;

    private Envelope() {}

    /** Opens the elements down to the one that holds the result's root. */
    public static void startReply(XmlWriter xml, Request request, Optional<String> begunSession) {
        startEnvelope(xml);
        begunSession.ifPresent(id -> xml.start("soap:Header")
                .start("Session")
                .attribute("xmlns", Namespaces.XMLA)
                .attribute("SessionId", id)
                .end()
                .end());
        xml.start("soap:Body");
        xml.start(request.call().name() + "Response").attribute("xmlns", Namespaces.XMLA);
        xml.start("return");
    }

    /** Opens a result's root. Clients rely on the prefixes being xsi and xsd. */
    public static void startRoot(XmlWriter xml, String namespace) {
        xml.start("root")
                .attribute("xmlns", namespace)
                .attribute("xmlns:xsi", Namespaces.XSI)
                .attribute("xmlns:xsd", Namespaces.XSD);
    }

    public static void writeEmptyRoot(XmlWriter xml) {
        writeEmptyRoot(xml, List.of());
    }

    public static void writeEmptyRoot(XmlWriter xml, List<String> warnings) {
        xml.start("root").attribute("xmlns", Namespaces.EMPTY);
        if (!warnings.isEmpty()) {
            xml.start("Messages").attribute("xmlns", Namespaces.EXCEPTION);
            for (String warning : warnings) {
                describe(xml.start("Warning").attribute("WarningCode", 0), warning);
            }
            xml.end();
        }
        xml.end();
    }

    /** Writes a whole reply. The fault is the client's when sending the same request again cannot help. */
    public static void writeFault(XmlWriter xml, boolean clientsFault, long errorNumber, String message) {
        startEnvelope(xml);
        xml.start("soap:Body").start("soap:Fault");
        xml.element("faultcode", clientsFault ? "soap:Client" : "soap:Server");
        xml.element("faultstring", message);
        describe(xml.start("detail").start("Error").attribute("ErrorCode", errorNumber), message);
        xml.finish();
    }

    private static void describe(XmlWriter xml, String message) {
        xml.attribute("Description", message)
                .attribute("Source", "Lamina")
                .attribute("HelpFile", "")
                .end();
    }

    private static void startEnvelope(XmlWriter xml) {
        xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        xml.start("soap:Envelope").attribute("xmlns:soap", Namespaces.SOAP);
    }
}
