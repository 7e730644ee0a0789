package org.lamina.xmla;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/** One connection of a reporting tool. As such a tool does, it looks each member of a result up through Discover. */
final class Client implements AutoCloseable {
    private final Shop shop;
    private final String properties;
    private final String session;

    Client(Shop shop, String properties) {
        this.shop = shop;
        this.properties = properties;
        session = shop.begin(properties);
    }

    Reply discover(String rowset, String... restrictions) {
        return call(Shop.discovering(rowset, properties, restrictions));
    }

    Reply call(String body) {
        Reply reply = shop.call(session, body);
        reply.root();
        return reply;
    }

    Reply execute(String mdx) {
        Reply reply = call(Shop.executing(mdx, properties));
        for (Element member : reply.all("Member")) {
            String name = text(member, "UName");
            String bare = name.substring(name.lastIndexOf(".[") + 2, name.length() - 1);
            // What a query defines ends with it.
            if (!mdx.matches("(?is).*MEMBER \\S+\\.\\[?\\Q" + bare + "\\E]? AS .*")) {
                Reply listed = discover("MDSCHEMA_MEMBERS", "MEMBER_UNIQUE_NAME=" + name, "TREE_OP=8");
                assertThat(List.of("MEMBER_UNIQUE_NAME", "HIERARCHY_UNIQUE_NAME", "LEVEL_UNIQUE_NAME", "LEVEL_NUMBER"))
                        .flatMap(listed::texts)
                        .containsExactly(
                                name, member.getAttribute("Hierarchy"), text(member, "LName"), text(member, "LNum"));
            }
        }
        return reply;
    }

    /** Each tuple of the last axis as its captions, followed by its cells. */
    List<String> table(String mdx) {
        Reply reply = execute(mdx);
        List<Element> axes = reply.all("Axis");
        int width = axes.size() > 2 ? Reply.within(axes.getFirst(), "Tuple").size() : 1;
        List<String> lines = new ArrayList<>();
        for (Element tuple : Reply.within(axes.get(Math.max(0, axes.size() - 2)), "Tuple")) {
            lines.add(Reply.within(tuple, "Caption").stream()
                    .map(Element::getTextContent)
                    .collect(Collectors.joining("/")));
        }
        for (Element cell : reply.all("Cell")) {
            int line = Integer.parseInt(cell.getAttribute("CellOrdinal")) / width;
            Reply.within(cell, "Value")
                    .forEach(value -> lines.set(line, lines.get(line) + " " + value.getTextContent()));
        }
        return lines;
    }

    @Override
    public void close() {
        shop.call(session.replace("<Session", "<EndSession"), Shop.executing("", ""))
                .root();
    }

    private static String text(Element member, String part) {
        return Reply.within(member, part).getFirst().getTextContent();
    }
}
