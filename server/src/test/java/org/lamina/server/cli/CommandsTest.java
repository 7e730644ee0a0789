package org.lamina.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.server.LaminaServer;
import org.lamina.server.Shop;

/** Every command gives the same on a folder and through a server. */
@ParameterizedClass(name = "through a server: {0}")
@ValueSource(booleans = {false, true})
class CommandsTest {
    @Parameter
    boolean throughServer;

    private Shop shop;
    private LaminaServer server;

    @BeforeEach
    void deployAndLoad(@TempDir Path folder) {
        shop = new Shop(folder);
        server = throughServer ? LaminaServer.start(shop.data(), 0) : null;
        run("deploy", shop.model().toString()).ok();
        run("process").ok();
        run("load", "sale", shop.sales("first.csv", "2024-01-15,1,1000.50", "2024-02-01,2,20"), "--batch", "first")
                .ok();
    }

    @AfterEach
    void stop() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void loadsOnceUnloadsAndRollsBack() {
        String more = shop.sales("more.csv", "2024-01-16,1,5");
        run("load", "sale", more).ok();
        assertThat(run("load", "sale", more).ok()).contains("more.csv is a repeat");
        assertThat(total()).isEqualTo("1025.50");
        assertThat(run("load", "sale", more, "--batch", "first").status()).isNotZero();
        run("merge", "sale", "--month", "2024-01").ok();
        run("unload", "sale", "--batch", "first").ok();
        assertThat(run("unload", "sale", "--batch", "first").ok()).contains("was already out");
        assertThat(total()).isEqualTo("5.00");
        run("rollback").ok();
        assertThat(total()).isEqualTo("1025.50");
        run("load", "sale", "--mode", "replace-days", "--from", "2024-01-15", "--to", "2024-01-15")
                .ok();
        assertThat(total()).isEqualTo("25.00");
        run("load", "sale", more, "--mode", "reverse").ok();
        run("cleanup", "--keep", "1").ok();
        run("verify").ok();
        assertThat(total()).isEqualTo("20.00");
        assertThat(run("snapshots", "--format", "csv").ok()).hasLineCount(2);
    }

    @Test
    void aBadRowIsNamedAndNoFileOfItsLoadCounts() {
        String good = shop.sales("good.csv", "2024-03-01,1,1");
        String bad = shop.sales("bad.csv", "2024-03-01,1,1", "2024-03-02,1,much");
        assertThat(run("load", "sale", good, bad).failedWith(1)).contains("bad.csv, line 3", "amount", "much");
        assertThat(run("load", "sale", good, bad + ".gone").failedWith(1)).contains("bad.csv.gone", "no such file");
        assertThat(total()).isEqualTo("1020.50");
        assertThat(run("runs", "--format", "csv").ok()).contains("failed");
    }

    @Test
    void aHeldLockRefusesWritersAndLetsQueriesThrough() {
        String more = shop.sales("more.csv", "2024-01-16,1,5");
        run("lock", "sale", "--reason", "audit").ok();
        assertThat(run("locks").ok()).contains("audit");
        assertThat(run("load", "sale", more).failedWith(3)).contains("audit");
        assertThat(run("load", "--wait", "50ms", "sale", more).failedWith(3)).contains("Waiting");
        assertThat(total()).isEqualTo("1020.50");
        run("unlock", "sale").ok();
        run("load", "--wait", "sale", more).ok();
        assertThat(total()).isEqualTo("1025.50");
        assertThat(run("cancel", "1").ok()).contains("has ended");
        assertThat(run("cancel", "99").failedWith(2)).contains("no run 99");
    }

    @Test
    void verifyExitsWith4WhenAFileIsDamaged() throws IOException {
        try (Stream<Path> files = Files.walk(shop.data().resolve("files"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                bytes[bytes.length / 2] ^= 1;
                Files.delete(file);
                Files.write(file, bytes);
            }
        }
        assertThat(run("verify").status()).isEqualTo(4);
    }

    @Test
    void aDeployThatWouldDiscardDataNeedsItsFlag() {
        String model = shop.write("model.yaml", "name: Shop\ntables:\n  note:\n    columns: {line: text}\n");
        assertThat(run("deploy", model).failedWith(2)).contains("--discard-data");
        assertThat(run("deploy", model, "--dry-run").ok()).contains("sale");
        assertThat(total()).isEqualTo("1020.50");
        run("deploy", model, "--discard-data").ok();
        assertThat(run("partitions", "--format", "json").ok()).isEqualTo("[]\n");
    }

    @Test
    void aFormulaMayNameAMemberYetToComeButNoUnknownMeasure() {
        String model =
                Shop.MODEL.replace("Sales: {count: \"*\"}", "Later: {mdx: \"([Measures].[Amount], [Product].[New])\"}");
        run("deploy", shop.write("model.yaml", model)).ok();
        assertThat(run("deploy", shop.write("model.yaml", model.replace("[Amount]", "[Amuont]")))
                        .failedWith(2))
                .contains("Later", "Amuont");
    }

    @Test
    void printsSqlInEachFormat() {
        String sql = """
                -- by brand
                SELECT brand, sold_on, amount, NULLIF(id, 1) AS other FROM sale JOIN product ON id = product ORDER BY id""";
        assertThat(run("sql", sql, "--format", "csv").ok()).isEqualTo("""
                brand,sold_on,amount,other
                Äpfel,2024-01-15,1000.50,
                "B, ""the best""\",2024-02-01,20.00,2
                """);
        assertThat(run("sql", sql, "--format", "JSON").ok()).isEqualTo("""
                [
                {"brand":"Äpfel","sold_on":"2024-01-15","amount":1000.50,"other":null},
                {"brand":"B, \\"the best\\"","sold_on":"2024-02-01","amount":20.00,"other":2}
                ]
                """);
        assertThat(run("sql", sql).ok()).isEqualTo("""
                brand          sold_on      amount  other
                -------------  ----------  -------  -----
                Äpfel          2024-01-15  1000.50
                B, "the best"  2024-02-01    20.00      2
                """);
        assertThat(run("sql", "SELECT amuont FROM sale").failedWith(1)).contains("amuont", "amount");
    }

    @Test
    void flattensMdxAndFormatsItOnlyForPeople() {
        String mdx =
                "SELECT {[Measures].[Amount], [Measures].[Sales]} ON 0, [Date].[Month].Members ON 1, {[Product].[Äpfel]} ON 2 FROM Sales";
        String january = mdx.replace("[Date].[Month].Members", "Head([Date].[Month].Members, 2)");
        assertThat(run("mdx", january, "--format", "csv").ok()).isEqualTo("""
                Product,Date,Amount,Sales
                Äpfel,2024-01,1000.50,1
                Äpfel,2024-02,,
                """);
        assertThat(run("mdx", mdx).ok()).contains("1,000.50");
        assertThat(run("mdx", mdx, "--unique-names").ok()).contains("[Product].[Äpfel]", "[Measures].[Amount]");
        assertThat(run("mdx", "SELECT FROM Sales", "--format", "csv").ok()).isEqualTo("Value\n1020.50\n");
        assertThat(run("mdx", mdx, "--explain").ok())
                .isNotEqualTo(run("mdx", mdx, "--explain", "--no-aggregates").ok());
    }

    @Test
    void tellsMembersOfOneCaptionApartForPeople() {
        String model = Shop.MODEL.replace("{Brand: brand}", "{Id: id, Brand: brand}");
        shop.write("product.csv", "id,brand\n1,Own\n2,Own\n");
        run("deploy", shop.write("model.yaml", model)).ok();
        run("process").ok();
        String mdx = "SELECT [Measures].[Sales] ON 0, [Product].[Brand].Members ON 1 FROM Sales";
        assertThat(run("mdx", mdx).ok()).contains("1 > Own", "2 > Own");
        assertThat(run("mdx", mdx, "--format", "csv").ok()).isEqualTo("Product,Sales\nOwn,1\nOwn,1\n");
    }

    @Test
    void aRoleLimitsBothLanguages() {
        shop.write("model.yaml", Shop.MODEL + """
                roles:
                  Apples:
                    cubes:
                      Sales:
                        hierarchies:
                          Product: {members: [{allow: [Äpfel]}]}
                """);
        run("deploy", shop.model().toString()).ok();
        assertThat(run("mdx", "SELECT FROM Sales", "--role", "Apples", "--format", "csv")
                        .ok())
                .endsWith("\n1000.50\n");
        assertThat(run("sql", "SELECT COUNT(*) FROM Sales", "--role", "Apples", "--format", "csv")
                        .ok())
                .endsWith("\n1\n");
        assertThat(run("sql", "SELECT COUNT(*) FROM Sales", "--role", "Aples").err())
                .contains("Apples");
    }

    @Test
    void aTimeoutStopsAQuery() {
        run(
                        "load",
                        "sale",
                        shop.sales(
                                "many.csv",
                                IntStream.range(0, 2000)
                                        .mapToObj(i -> "2024-03-01,1," + i)
                                        .toArray(String[]::new)))
                .ok();
        String endless =
                "SELECT COUNT(*) FROM sale a, sale b, sale c, sale d WHERE a.amount + b.amount + c.amount + d.amount < 0";
        assertThat(run("sql", endless, "--timeout", "200ms").failedWith(1)).contains("timeout of 0.2 s");
    }

    private String total() {
        return run("sql", "SELECT SUM(amount) FROM sale", "--format", "csv")
                .ok()
                .lines()
                .toList()
                .get(1);
    }

    private Shop.Ended run(String... arguments) {
        Stream<String> target = server == null
                ? Stream.empty()
                : Stream.of("--url", server.url().toString());
        return shop.run(Stream.concat(Stream.of(arguments), target).toArray(String[]::new));
    }
}
