package org.lamina.benchmarks.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.lamina.benchmarks.mdx.XmlaClient;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.server.LaminaServer;
import org.lamina.server.service.QuerySettings;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A server as its users meet it: operations over the HTTP API, SQL over JDBC and MDX over XMLA. */
final class Product implements AutoCloseable {
    private final LaminaServer server;
    private final Connection connection;
    private final XmlaClient xmla;
    final Lamina api;
    final boolean aggregates;

    Product(Path folder, boolean aggregates) throws IOException, SQLException {
        this.aggregates = aggregates;
        server = new LaminaServer(folder, 0, new QuerySettings(aggregates, true, Optional.empty()), Map.of());
        server.serve();
        connection = DriverManager.getConnection(server.jdbcUrl() + "?aggregates=" + aggregates);
        xmla = new XmlaClient(server.url().resolve("/xmla"), "", Duration.ofMinutes(1));
        api = new LaminaClient(server.url());
    }

    Answer sql(String query) throws SQLException {
        return Answer.of(connection, query);
    }

    /** A row for each tuple of the second axis: the captions of its members, then its cells. */
    Answer mdx(String query) throws Exception {
        Element reply = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xmla.execute(query)))
                .getDocumentElement();
        assertThat(all(reply, "faultstring")).map(Element::getTextContent).isEmpty();
        Map<Integer, BigDecimal> cells = new HashMap<>();
        for (Element cell : all(reply, "Cell")) {
            all(cell, "Value")
                    .forEach(value -> cells.put(
                            Integer.valueOf(cell.getAttribute("CellOrdinal")), new BigDecimal(value.getTextContent())));
        }
        List<Element> axes = all(reply, "Axis");
        int width = all(axes.get(0), "Tuple").size();
        List<List<Object>> rows = new ArrayList<>();
        for (Element tuple : all(axes.get(1), "Tuple")) {
            List<Object> row = new ArrayList<>();
            all(tuple, "Caption").forEach(caption -> row.add(caption.getTextContent()));
            IntStream.range(0, width).forEach(column -> row.add(cells.get(rows.size() * width + column)));
            rows.add(row);
        }
        return Answer.of(rows, Duration.ZERO);
    }

    @Override
    public void close() throws SQLException {
        try (server;
                api) {
            connection.close();
        }
    }

    private static List<Element> all(Element parent, String name) {
        NodeList found = parent.getElementsByTagName(name);
        return IntStream.range(0, found.getLength())
                .mapToObj(index -> (Element) found.item(index))
                .toList();
    }
}
