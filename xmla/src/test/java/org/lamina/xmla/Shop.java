package org.lamina.xmla;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lamina.engine.TestStore.row;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxService;
import org.lamina.semantic.SemanticLayer;

/** A small real store behind an XMLA service. */
final class Shop implements AutoCloseable {
    /** Needs every kind of escape that MDX and XML have. */
    static final String ODD_NAME = "R&D <\"x\"> ]'s \u0001 _x0001_ 茶😀";

    private static final String MODEL = """
            name: Shop
            tables:
              product:
                key: id
                columns: {id: integer, category: text, name: text, colour: text}
              sale:
                columns: {sold_on: date, product: integer, buyer: text, amount: "decimal(9,2)"}
                references: {product: product}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product:
                    via: product
                    levels: {Category: category, Product: {key: id, name: name, properties: {Colour: colour}}}
                  Buyer:
                    levels: {Buyer: buyer}
                measures:
                  Amount: {sum: amount, format: "#,##0.00", folder: Money}
                  Sales: {count: "*"}
                  Largest: {max: amount, visible: false}
                  Per Sale: {mdx: "[Measures].[Amount] / [Measures].[Sales]"}
                members:
                  "[Product].[Drink].[Hot]": {mdx: "[Product].[Drink].[Tea] + [Product].[Drink].[Coffee]"}
                sets:
                  Drinks: {mdx: "[Product].[Drink].Children"}
                kpis:
                  Takings: {value: "[Measures].[Amount]", goal: "2000"}
                aggregates: []
            roles:
              Barista:
                cubes:
                  Sales:
                    hierarchies:
                      Product: {members: [{allow: [Drink]}]}
            """;

    private final TestStore store;
    private final XmlaService service;
    private final RecordingRunner commands = new RecordingRunner();

    Shop(Path folder) {
        this(new TestStore(folder, MODEL)
                .append(
                        "product",
                        List.of(
                                row(1, "Drink", "Tea", "green"), row(2, "Drink", "Coffee", "black"),
                                row(3, "Food", "Bread", null), row(4, "Food", ODD_NAME, "red")))
                .append(
                        "sale",
                        List.of(
                                row("2024-01-15", 1, "Ann", "1000.50"), row("2024-02-01", 1, "Bob", "2.00"),
                                row("2024-02-01", 2, "Ann", "30.25"), row("2024-04-09", 4, "Bob", "7.00"))));
    }

    Shop(TestStore store) {
        this.store = store;
        service = new XmlaService(
                store.store(),
                new SemanticLayer(store.engine()),
                new MdxService(),
                QueryContext::on,
                QueryLimit.NONE,
                commands);
    }

    static String envelope(String header, String body) {
        return "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/' xmlns='urn:schemas-microsoft-com:xml-analysis'"
                + " xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'><s:Header>" + header + "</s:Header><s:Body>"
                + body
                + "</s:Body></s:Envelope>";
    }

    static String executing(String mdx, String properties) {
        return "<Execute><Command><Statement>" + escape(mdx) + "</Statement></Command><Properties><PropertyList>"
                + properties + "</PropertyList></Properties></Execute>";
    }

    /** @param restrictions each as NAME=value */
    static String discovering(String rowset, String properties, String... restrictions) {
        String list = Arrays.stream(restrictions)
                .map(each -> each.split("=", 2))
                .map(each -> "<%s>%s</%1$s>".formatted(each[0], escape(each[1])))
                .collect(Collectors.joining());
        return "<Discover><RequestType>" + rowset + "</RequestType><Restrictions><RestrictionList>" + list
                + "</RestrictionList></Restrictions><Properties><PropertyList>" + properties
                + "</PropertyList></Properties></Discover>";
    }

    TestStore store() {
        return store;
    }

    RecordingRunner commands() {
        return commands;
    }

    /** Begins a session, and gives the header that continues it. */
    String begin(String properties) {
        Reply reply = call("<BeginSession s:mustUnderstand='1'/>", executing("", properties));
        return "<Session SessionId='" + reply.attributes("Session", "SessionId").get(0) + "'/>";
    }

    XmlaService service() {
        return service;
    }

    Reply execute(String mdx) {
        return call("", executing(mdx, ""));
    }

    Reply discover(String rowset, String... restrictions) {
        return call("", discovering(rowset, "", restrictions));
    }

    Reply call(String header, String body) {
        return send(envelope(header, body).getBytes(UTF_8));
    }

    Reply send(byte[] request) {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        try {
            service.handle(request, reply, new Cancellation());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Reply(reply.toByteArray());
    }

    @Override
    public void close() {
        store.close();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
