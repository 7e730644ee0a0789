package org.lamina.benchmarks.mdx;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Puts requests to one catalog of an XMLA server. */
public record XmlaClient(URI address, String catalog, Duration timeout) {
    private static final String NAMESPACE = "urn:schemas-microsoft-com:xml-analysis";

    /** A whole SOAP envelope, and whether it is a Discover or an Execute. */
    public record Request(String method, String envelope) {}

    /** The reply as it came, so that a caller can time the server without timing a parser. */
    public byte[] execute(String mdx) throws IOException {
        return send(statement(mdx));
    }

    Answer answer(String mdx) throws IOException {
        return AnswerReader.answer(execute(mdx));
    }

    public List<Map<String, String>> discover(String rowset, Map<String, String> restrictions) throws IOException {
        return AnswerReader.rows(send(discovery(rowset, restrictions)));
    }

    public Request statement(String mdx) {
        return request("", "Execute", command(mdx), "Multidimensional");
    }

    public Request beginSession() {
        return request("<BeginSession xmlns=\"" + NAMESPACE + "\"/>", "Execute", command(""), "Multidimensional");
    }

    public Request discovery(String rowset, Map<String, String> restrictions) {
        StringBuilder call =
                new StringBuilder("<RequestType>" + rowset + "</RequestType><Restrictions><RestrictionList>");
        restrictions.forEach((name, value) -> call.append("<%s>%s</%1$s>".formatted(name, escape(value))));
        return request("", "Discover", call + "</RestrictionList></Restrictions>", "Tabular");
    }

    public byte[] send(Request request) throws IOException {
        try (InputStream reply = open(request)) {
            return reply.readAllBytes();
        }
    }

    /** The reply as it comes. */
    public InputStream open(Request request) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(Math.toIntExact(timeout.toMillis()));
        connection.setRequestProperty("Content-Type", "text/xml; charset=UTF-8");
        connection.setRequestProperty("SOAPAction", "\"" + NAMESPACE + ":" + request.method() + "\"");
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(request.envelope().getBytes(UTF_8));
        }
        return connection.getInputStream();
    }

    private Request request(String header, String method, String call, String format) {
        return new Request(method, """
                <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Header>%s</Header><Body>\
                <%s xmlns="%s">%s<Properties><PropertyList>\
                <Catalog>%s</Catalog><Format>%s</Format><LocaleIdentifier>1033</LocaleIdentifier>\
                </PropertyList></Properties></%2$s></Body></Envelope>""".formatted(header, method, NAMESPACE, call, escape(catalog), format));
    }

    private static String command(String mdx) {
        return "<Command><Statement>" + escape(mdx) + "</Statement></Command>";
    }

    private static String escape(String text) {
        return XmlEscapers.xmlContentEscaper().escape(text);
    }
}
