package org.lamina.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.server.LaminaServer;
import org.lamina.server.Shop;

class WrongCallsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            laod sale                                  | Did you mean 'load'
            load sale MODEL --bach 1                   | Did you mean '--batch'
            load                                       | TABLE
            load sale                                  | at least one file
            load sael MODEL                            | Did you mean 'sale'
            load sale MODEL --mode insert              | append, upsert, replace, replace-days, delete, reverse
            load sale MODEL --from 2024-01-01          | go together
            load sale MODEL --wait 5y                  | '5y' is not a length of time
            load sale FOLDER                           | is a folder
            unload sale                                | --batch
            merge sale --month January                 | 'January' is not a month
            process --month 2024-01                    | exactly one table
            sql SELECT 1                               | Put quotes around
            sql x --format xml                         | xml
            sql x --timeout 0                          | at least 1ms
            runs --url localhost:8080                  | such as http://127.0.0.1:8080
            runs --url http://127.0.0.1:1 --data FOLDER | not both
            runs --data MODEL                          | is a file
            runs --data FOLDER                         | There is no store
            deploy nothing.yaml                        | nothing.yaml: there is no such file
            serve --port 70000                         | 70000
            demo --port 0                              | holds the model Shop
            """)
    void exitWith2AndNameTheCause(String call, String cause) {
        Shop shop = new Shop(folder);
        shop.run("deploy", shop.model().toString()).ok();
        Map<String, String> paths = Map.of("MODEL", shop.model().toString(), "FOLDER", folder.toString());
        String[] arguments = Stream.of(call.split(" ", -1))
                .map(word -> paths.getOrDefault(word, word))
                .toArray(String[]::new);
        assertThat(shop.run(arguments).failedWith(2)).contains(cause);
    }

    @Test
    void aMistakenModelLeavesNoStore() {
        Shop shop = new Shop(folder);
        String model = shop.write("model.yaml", Shop.MODEL.replace("partition:", "partiton:"));
        assertThat(shop.run("deploy", model).failedWith(2)).contains("model.yaml", "10", "partition");
        assertThat(shop.data()).doesNotExist();
    }

    @Test
    void neitherADryRunNorAMistakenFormulaLeavesAStore() {
        Shop shop = new Shop(folder);
        assertThat(shop.run("deploy", shop.model().toString(), "--dry-run").ok())
                .contains("Create table sale");
        String model = shop.write("model.yaml", Shop.MODEL.replace("{count: \"*\"}", "{mdx: '[Measures].[Amont]'}"));
        assertThat(shop.run("deploy", model).err()).contains("Amont");
        assertThat(shop.data()).doesNotExist();
    }

    @Test
    void aCatchUpThatFailsMidwayListsWhatItCommitted() {
        Shop shop = new Shop(folder);
        String model = shop.write("model.yaml", """
        name: Shop
        sources: {erp: {url: "jdbc:sqlite::memory:"}}
        tables:
          item:
            columns: {id: integer, amount: integer}
            from: {source: erp, watermark: id, window: 1 row, lookback: 0,
                   query: "SELECT 1 AS id, 5 AS amount UNION ALL SELECT 2, 'much'"}
        """);
        shop.run("deploy", model).ok();
        Shop.Ended ended = shop.run("process");
        assertThat(ended.status()).as(ended.err()).isEqualTo(5);
        assertThat(ended.out()).contains("watermarks start to 1");
        assertThat(shop.run("process").failedWith(1)).contains("much");
    }

    @Test
    void aTakenPortAndAStoppedServerAreNamed() {
        Shop shop = new Shop(folder);
        URI url;
        try (LaminaServer server = LaminaServer.start(shop.data(), 0)) {
            url = server.url();
            assertThat(shop.run("serve", "--port", String.valueOf(url.getPort()))
                            .failedWith(1))
                    .contains("--port");
        }
        assertThat(shop.run("runs", "--url", url.toString()).failedWith(1)).contains("No answer from " + url);
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        Shop shop = new Shop(folder);
        shop.run("deploy", shop.model().toString()).ok();
        Writer closed = Writer.nullWriter();
        closed.close();
        StringWriter err = new StringWriter();
        assertThat(Main.run(
                        new Shell(Map.of(), closed, err),
                        "runs",
                        "--format",
                        "csv",
                        "--data",
                        shop.data().toString()))
                .isEqualTo(1);
        assertThat(err.toString()).contains("Cannot write the output");
    }

    @Test
    void helpGoesToTheOutputOnlyWhenAskedFor() {
        Shop shop = new Shop(folder);
        assertThat(shop.run().failedWith(2)).contains("Commands:");
        assertThat(shop.run("help", "load").ok()).contains("--batch");
    }

    @Test
    void theRehearsalHasNoWrongCall() throws IOException {
        assertThat(Rehearsal.play(folder)).isEmpty();
    }
}
