package org.lamina.server.jdbc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Operation;
import org.lamina.server.LaminaServer;

/** A running server with a few rows, and a table of the numbers below 1,000 from which to make many. */
public final class ServedShop implements AutoCloseable {
    public static final String ENDLESS =
            "select count(*) from numbers a, numbers b, numbers c, numbers d where a.n + b.n + c.n + d.n < 0";

    private static final String MODEL = """
            name: Shop
            tables:
              product:
                key: product_id
                columns: {product_id: integer, brand: text}
              sale:
                columns: {id: bigint, product_id: integer, sold_on: date, amount: "decimal(12,2)", weight: double,
                          paid: boolean, changed_at: timestamp}
                references: {product_id: product}
                partition: sold_on
              numbers:
                columns: {n: integer}
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product: {via: product_id, levels: {Brand: brand}}
                measures:
                  Amount: {sum: amount}
                aggregates:
                  - [Product.Brand]
            roles:
              acme:
                cubes:
                  Sales:
                    hierarchies:
                      Product: {members: [allow: [Acme]]}
            """;

    public final LaminaServer server;
    private final Path folder;

    public ServedShop(Path folder) throws IOException {
        this.folder = folder;
        this.server = LaminaServer.start(folder.resolve("data"), 0);
        try (Lamina lamina = new LaminaClient(server.url())) {
            lamina.run(Operation.Deploy.of(Files.writeString(folder.resolve("model.yaml"), MODEL)))
                    .orThrow();
        }
        load("product", "product_id,brand\n1,Acme\n2,Zoë 😀\n");
        load("sale", """
                id,product_id,sold_on,amount,weight,paid,changed_at
                1,1,2024-09-29,10.10,0.5,true,2024-09-29 03:00:00.123456
                5000000000,2,1899-12-31,-0.05,1e300,false,1899-12-31 23:59:59
                3,9,2024-01-01,,,,
                """);
        load(
                "numbers",
                IntStream.range(0, 1000).mapToObj(Integer::toString).collect(Collectors.joining("\n", "n\n", "\n")));
    }

    public void load(String table, String csv) throws IOException {
        try (Lamina lamina = new LaminaClient(server.url())) {
            Path file = Files.writeString(Files.createTempFile(folder, table, ".csv"), csv);
            lamina.run(Operation.Load.of(table, lamina.attach(file))).orThrow();
        }
    }

    public Connection connect(String settings) throws SQLException {
        return DriverManager.getConnection(server.jdbcUrl() + settings);
    }

    /** Reads and closes a result: one line for each row, of the named columns or else of all. */
    public static List<String> lines(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> lines = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 0;
                        i
                                < (columns.length > 0
                                        ? columns.length
                                        : result.getMetaData().getColumnCount());
                        i++) {
                    values.add(columns.length > 0 ? result.getString(columns[i]) : result.getString(i + 1));
                }
                lines.add(String.join("|", values));
            }
            return lines;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
