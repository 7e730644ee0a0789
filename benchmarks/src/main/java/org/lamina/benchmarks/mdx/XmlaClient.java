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
record XmlaClient(URI address, String catalog, Duration timeout) {
    /** The reply as it came, so that a caller can time the server without timing a parser. */
    byte[] execute(String mdx) throws IOException {
        return post("Execute", "<Command><Statement>" + escape(mdx) + "</Statement></Command>", "Multidimensional");
    }

    Answer answer(String mdx) throws IOException {
        return AnswerReader.answer(execute(mdx));
    }

    List<Map<String, String>> discover(String rowset, Map<String, String> restrictions) throws IOException {
        StringBuilder call =
                new StringBuilder("<RequestType>" + rowset + "</RequestType><Restrictions><RestrictionList>");
        restrictions.forEach((name, value) -> call.append("<%s>%s</%1$s>".formatted(name, escape(value))));
        return AnswerReader.rows(post("Discover", call + "</RestrictionList></Restrictions>", "Tabular"));
    }

    /** Asks for another address of the same server, and fails unless it answers with success. */
    void get(String path) throws IOException {
        read(connect(address.resolve(path)));
    }

    private byte[] post(String method, String call, String format) throws IOException {
        String envelope = """
                <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>\
                <%s xmlns="urn:schemas-microsoft-com:xml-analysis">%s<Properties><PropertyList>\
                <Catalog>%s</Catalog><Format>%s</Format><LocaleIdentifier>1033</LocaleIdentifier>\
                </PropertyList></Properties></%1$s></Body></Envelope>""".formatted(method, call, escape(catalog), format);
        HttpURLConnection connection = connect(address);
        connection.setRequestProperty("Content-Type", "text/xml; charset=UTF-8");
        connection.setRequestProperty("SOAPAction", "\"urn:schemas-microsoft-com:xml-analysis:" + method + "\"");
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
            out.write(envelope.getBytes(UTF_8));
        }
        return read(connection);
    }

    private HttpURLConnection connect(URI target) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) target.toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(Math.toIntExact(timeout.toMillis()));
        return connection;
    }

    private static byte[] read(HttpURLConnection connection) throws IOException {
        try (InputStream in = connection.getInputStream()) {
            return in.readAllBytes();
        }
    }

    private static String escape(String text) {
        return XmlEscapers.xmlContentEscaper().escape(text);
    }
}
