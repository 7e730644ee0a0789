package org.lamina.benchmarks.xmla;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.mdx.XmlaClient;
import org.w3c.dom.Element;

/** Sends captured requests in turn, each in the session that the server opened last, and checks the replies. */
final class Replay {
    private static final Pattern SESSION_ID = Pattern.compile("SessionId=\"[^\"]*\"");

    private final XmlaClient client;
    private Optional<String> session = Optional.empty();

    Replay(XmlaClient client) {
        this.client = client;
    }

    void send(String captured) throws IOException {
        Matcher id = SESSION_ID.matcher(captured);
        if (id.find() && session.isEmpty()) {
            // A capture may start in the middle of a session.
            session = CheckedReply.of(client.send(client.beginSession())).begunSession();
        }
        String envelope = id.replaceAll(Matcher.quoteReplacement("SessionId=\"" + session.orElse("") + "\""));
        String method = captured.contains("RequestType") ? "Discover" : "Execute";
        CheckedReply reply = CheckedReply.of(client.send(new XmlaClient.Request(method, envelope)));
        if (captured.contains("BeginSession")) {
            session =
                    Optional.of(reply.begunSession().orElseThrow(() -> new BenchmarkFailure("No session was begun.")));
        } else if (captured.contains("EndSession")) {
            session = Optional.empty();
        }
        for (Element member : reply.all("Member")) {
            checkListed(reply.all("CubeName").getFirst().getTextContent(), member);
        }
    }

    /** Throws unless the rowset has these columns first, written as {@link CheckedReply#columns} gives them. */
    void checkColumns(String rowset, List<String> expected) throws IOException {
        List<String> columns =
                CheckedReply.of(client.send(client.discovery(rowset, Map.of()))).columns();
        if (!columns.stream().limit(expected.size()).toList().equals(expected)) {
            throw new BenchmarkFailure("The columns are " + columns + ", not " + expected + ".");
        }
    }

    /** Clients place a member by what Discover says of it. */
    private void checkListed(String cube, Element member) throws IOException {
        String name = text(member, "UName");
        List<String> shown =
                List.of(name, member.getAttribute("Hierarchy"), text(member, "LName"), text(member, "LNum"));
        List<List<String>> listed =
                client.discover("MDSCHEMA_MEMBERS", Map.of("CUBE_NAME", cube, "MEMBER_UNIQUE_NAME", name)).stream()
                        .map(
                                row -> List.of(
                                                "MEMBER_UNIQUE_NAME",
                                                "HIERARCHY_UNIQUE_NAME",
                                                "LEVEL_UNIQUE_NAME",
                                                "LEVEL_NUMBER")
                                        .stream()
                                        .map(column -> row.getOrDefault(column, ""))
                                        .toList())
                        .toList();
        if (!listed.equals(List.of(shown))) {
            throw new BenchmarkFailure("The result has " + shown + ", and Discover gives " + listed + ".");
        }
    }

    private static String text(Element member, String part) {
        return CheckedReply.within(member, part).getFirst().getTextContent();
    }
}
