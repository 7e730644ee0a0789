package org.lamina.xmla.soap;

import java.util.List;
import java.util.Set;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.xml.Element;

/**
 * The parts of a SOAP request.
 *
 * @param call the Discover or Execute element
 * @param sessionId empty unless the request continues or ends a session
 */
public record Request(Element call, SessionUse sessionUse, String sessionId) {
    public enum SessionUse {
        NONE,
        BEGIN,
        CONTINUE,
        END
    }

    /** Headers that Microsoft's clients send, and that ask nothing of a server which speaks plain XML. */
    private static final Set<String> IGNORED_HEADERS =
            Set.of("Version", "BeginGetSessionToken", "NamespaceCompatibility");

    public static Request of(Element envelope) {
        if (!envelope.name().equals("Envelope") || !envelope.namespace().equals(Namespaces.SOAP)) {
            throw invalid("The request must be a SOAP 1.1 Envelope, in the namespace " + Namespaces.SOAP + ".");
        }
        Element call = call(envelope.childrenAt("Body"));
        Request request = new Request(call, SessionUse.NONE, "");
        for (Element header : envelope.childrenAt("Header")) {
            switch (header.name()) {
                case "BeginSession" -> request = new Request(call, SessionUse.BEGIN, "");
                case "Session" -> request = new Request(call, SessionUse.CONTINUE, sessionId(header));
                case "EndSession" -> request = new Request(call, SessionUse.END, sessionId(header));
                default -> checkMayIgnore(header);
            }
        }
        return request;
    }

    public boolean isDiscover() {
        return call.name().equals("Discover");
    }

    /** The rowset, statement or command that is asked for. */
    public String summary() {
        return call.child("RequestType")
                .map(Element::text)
                .or(() -> call.childrenAt("Command").stream()
                        .findFirst()
                        .map(command -> command.name().equals("Statement") ? command.text() : command.name()))
                .orElse("");
    }

    private static Element call(List<Element> body) {
        if (body.size() != 1) {
            throw invalid("The SOAP Body must hold one element, Discover or Execute.");
        }
        Element call = body.get(0);
        if (!Set.of("Discover", "Execute").contains(call.name())
                || !call.namespace().equals(Namespaces.XMLA)) {
            throw invalid("The SOAP Body holds {" + call.namespace() + "}" + call.name()
                    + ". It must hold Discover or Execute, in the namespace " + Namespaces.XMLA + ".");
        }
        return call;
    }

    private static String sessionId(Element header) {
        return header.attribute("SessionId")
                .orElseThrow(() -> invalid("The " + header.name() + " header has no SessionId."));
    }

    private static void checkMayIgnore(Element header) {
        boolean required =
                Set.of("1", "true").contains(header.attribute("mustUnderstand").orElse("0"));
        if (required && !IGNORED_HEADERS.contains(header.name())) {
            throw invalid("The SOAP header " + header.name() + " is not supported.");
        }
    }

    private static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
