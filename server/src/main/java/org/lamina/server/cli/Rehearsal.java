package org.lamina.server.cli;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lamina.server.LaminaServer;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Runs the everyday commands on a tiny store, so that the launcher can have the JVM record the classes that they load.
 */
final class Rehearsal {
    private static final String MODEL = """
            name: Shop
            tables:
              product:
                key: id
                columns: {id: integer, brand: text}
                from: {files: product.csv}
              sale:
                key: id
                columns: {id: bigint, sold_on: date, product: integer, amount: "decimal(12,2)"}
                references: {product: product}
                partition: sold_on
            cubes:
              Sales:
                fact: sale
                dimensions:
                  Date: {calendar: sold_on}
                  Product: {via: product, levels: {Brand: brand}}
                measures:
                  Amount: {sum: amount, format: "#,##0.00"}
                  Gross: {sum: amount * 2}
                  Products: {distinct: product}
                  Each: {mdx: "[Measures].[Amount] / [Measures].[Products]"}
                aggregates:
                  - [Date.Month, Product.Brand]
            """;

    private static final String SQL =
            "SELECT p.brand, SUM(s.amount), COUNT(*) FROM sale s JOIN product p ON p.id = s.product"
                    + " WHERE s.sold_on >= DATE '2024-01-01' GROUP BY p.brand ORDER BY 2 DESC LIMIT 5";
    private static final String MDX = "SELECT {[Measures].[Amount], [Measures].[Each]} ON 0,"
            + " NON EMPTY [Product].Children * [Date].[Month].Members ON 1 FROM [Sales]";

    private Rehearsal() {}

    /** Takes the folder for SQLite's native library. */
    public static void main(String[] arguments) throws IOException {
        unpackSqlite(Path.of(arguments[0]));
        Path folder = Files.createTempDirectory("lamina-rehearsal");
        try {
            play(folder).forEach(System.err::println);
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        Main.main(new String[] {"--help"});
    }

    /** Returns the commands that failed. */
    static List<String> play(Path folder) throws IOException {
        String model = Files.writeString(folder.resolve("model.yaml"), MODEL).toString();
        Files.writeString(folder.resolve("product.csv"), "id,brand\n1,A\n2,B\n");
        String sales = Files.writeString(folder.resolve("sale.csv"), "id,sold_on,product,amount\n1,2024-01-15,1,9.50\n")
                .toString();
        String more = Files.writeString(
                        folder.resolve("more.csv"), "id,sold_on,product,amount\n1,2024-01-16,2,3\n2,2024-01-16,1,4\n")
                .toString();
        List<List<String>> commands = List.of(
                List.of("deploy", model),
                List.of("process"),
                List.of("load", "sale", sales),
                List.of("load", "sale", more),
                List.of("merge", "sale"),
                List.of("verify"),
                List.of("sql", SQL),
                List.of("sql", "SELECT * FROM Sales", "--format", "csv"),
                List.of("mdx", MDX),
                List.of("mdx", MDX, "--format", "json"),
                List.of("partitions"),
                List.of("runs"));
        Path data = folder.resolve("data");
        List<String> failures = new ArrayList<>(run(commands, "--data=" + data));
        try (LaminaServer server = LaminaServer.start(data, 0)) {
            failures.addAll(run(commands, "--url=" + server.url()));
        }
        return failures;
    }

    /** Else the driver unpacks it at every start, and a process that is killed leaves the copy behind. */
    private static void unpackSqlite(Path folder) throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream library = LibraryLoaderUtil.class.getResourceAsStream(
                LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library != null) {
                Path part = Files.createDirectories(folder).resolve(name + ".part");
                Files.copy(library, part, StandardCopyOption.REPLACE_EXISTING);
                Files.move(part, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static List<String> run(List<List<String>> commands, String target) {
        List<String> failures = new ArrayList<>();
        for (List<String> command : commands) {
            StringWriter messages = new StringWriter();
            String[] arguments =
                    Stream.concat(command.stream(), Stream.of(target)).toArray(String[]::new);
            if (Main.run(new Shell(Map.of(), Writer.nullWriter(), messages), arguments) != ExitStatus.DONE) {
                failures.add(command + ": " + messages);
            }
        }
        return failures;
    }
}
