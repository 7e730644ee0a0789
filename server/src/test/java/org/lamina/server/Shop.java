package org.lamina.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lamina.server.cli.Main;
import org.lamina.server.cli.Shell;

/** A small model and its files, and the {@code lamina} command run in this JVM. */
public final class Shop {
    public static final String MODEL = """
            name: Shop
            tables:
              product:
                key: id
                columns: {id: integer, brand: text}
                from: {files: product.csv}
              sale:
                columns: {sold_on: date, product: integer, amount: "decimal(12,2)"}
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
                  Sales: {count: "*"}
                aggregates:
                  - [Date.Month, Product.Brand]
            """;

    /** How a command ended. */
    public record Ended(int status, String out, String err) {
        /** The output of a command that must have succeeded. */
        public String ok() {
            assertThat(status).as(err).isZero();
            return out;
        }

        /** The message of a command that must have failed so, with no result and no stack trace. */
        public String failedWith(int expected) {
            assertThat(status).as(out + err).isEqualTo(expected);
            assertThat(out).isEmpty();
            assertThat(err).doesNotContain("Exception", "\tat ");
            return err;
        }
    }

    private final Path folder;

    public Shop(Path folder) {
        this.folder = folder;
        write("model.yaml", MODEL);
        write("product.csv", "id,brand\n1,Äpfel\n2,\"B, \"\"the best\"\"\"\n");
    }

    public Path data() {
        return folder.resolve("data");
    }

    public Path model() {
        return folder.resolve("model.yaml");
    }

    public String write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String sales(String name, String... rows) {
        return write(name, "sold_on,product,amount\n" + String.join("\n", rows) + "\n");
    }

    /** Runs a command with LAMINA_DATA naming this shop's store. */
    public Ended run(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new Shell(Map.of("LAMINA_DATA", data().toString()), out, err), arguments);
        return new Ended(status, out.toString(), err.toString());
    }

    /** Starts a command in a JVM of its own, with its messages among its output. */
    public Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        command.add("--data=" + data());
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }
}
