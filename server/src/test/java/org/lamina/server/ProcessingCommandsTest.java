package org.lamina.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.server.service.QuerySettings;

/** Sends a server the commands that schedulers send to Analysis Services, and checks what it then answers. */
class ProcessingCommandsTest {
    private static final String DATABASE = "<DatabaseID>Shop</DatabaseID>";
    private static final String CUBE = DATABASE + "<CubeID>Sales</CubeID>";
    private static final String PRODUCT = DATABASE + "<DimensionID>Product</DimensionID>";
    private static final String LOCK =
            "<Lock><ID>a</ID><Object>" + DATABASE + "</Object><Mode>CommitExclusive</Mode></Lock>";

    @TempDir
    Path folder;

    private final HttpClient http = HttpClient.newHttpClient();
    private Shop shop;
    private LaminaServer server;
    private Connection source;
    private String session = "";

    @BeforeEach
    void serve() throws SQLException {
        shop = new Shop(folder);
        String url = "jdbc:sqlite:" + folder.resolve("erp.db");
        source = DriverManager.getConnection(url);
        change("CREATE TABLE sale (id BIGINT, sold_on TEXT, product INTEGER, amount INTEGER)");
        change("INSERT INTO sale VALUES (1, '2024-01-15', 1, 10), (2, '2024-02-15', 1, 20)");
        shop.write(
                "model.yaml",
                Shop.MODEL
                                .replace("{sold_on: date", "{id: bigint, sold_on: date")
                                .replace(
                                        "partition: sold_on",
                                        "partition: sold_on\n    from: {source: erp, watermark: id, lookback: 0, reconcile: 0}")
                        + "sources: {erp: {url: '" + url + "'}}\n");
        shop.run("deploy", shop.model().toString()).ok();
        server = new LaminaServer(shop.data(), 0, QuerySettings.DEFAULT, Map.of(), List.of(folder.resolve("backups")));
        server.serve();
    }

    @AfterEach
    void stop() throws SQLException {
        server.close();
        source.close();
        http.close();
    }

    @Test
    void aRepeatedAddDoublesNothingAndAFullReadsEverythingAgain() throws Exception {
        succeed(process("ProcessDefault", CUBE));
        assertThat(ask("SELECT \"Brand\", sum(\"Amount\") FROM Sales GROUP BY 1"))
                .isEqualTo("Äpfel,30.00");
        change("INSERT INTO sale VALUES (3, '2024-02-16', 1, 5)");
        change("UPDATE sale SET amount = amount + 1 WHERE id = 1");
        succeed(process("ProcessAdd", partition("2024-02")));
        succeed(process("ProcessAdd", partition("2024-02")));
        assertThat(total()).isEqualTo("35.00");
        succeed(process("ProcessData", partition("Sales_202401")));
        assertThat(total()).isEqualTo("36.00");
        change("UPDATE sale SET amount = amount + 1 WHERE id = 2");
        succeed(process("ProcessFull", DATABASE));
        succeed(process("ProcessAdd", CUBE));
        assertThat(total()).isEqualTo("37.00");
    }

    @Test
    void aFullKeepsWhatTheSourceHasPurgedAndSaysSo() throws Exception {
        succeed(process("ProcessFull", DATABASE));
        change("DELETE FROM sale WHERE id = 1");
        assertThat(succeed(process("ProcessFull", CUBE))).contains("Warning", "has purged rows");
        assertThat(fault(process("ProcessFull", partition("2024-01")))).contains("has purged rows");
        assertThat(total()).isEqualTo("30.00");
        succeed(batch(process("ProcessClear", CUBE), process("ProcessFull", CUBE)));
        assertThat(total()).isEqualTo("20.00");
    }

    @Test
    void whatIsClearedComesBackByDefault() throws Exception {
        succeed(process("ProcessFull", DATABASE));
        succeed(process("ProcessClear", partition("2024-01")));
        assertThat(total()).isEqualTo("20.00");
        succeed(process("ProcessDefault", CUBE));
        assertThat(total()).isEqualTo("30.00");
        succeed(process("ProcessClear", DATABASE));
        assertThat(ask("SELECT (SELECT count(*) FROM sale) + (SELECT count(*) FROM product)"))
                .isEqualTo("0");
        succeed(batch(process("ProcessAdd", CUBE), process("ProcessClear", CUBE), process("ProcessDefault", DATABASE)));
        assertThat(ask("SELECT \"Brand\", sum(\"Amount\") FROM Sales GROUP BY 1"))
                .isEqualTo("Äpfel,30.00");
    }

    @Test
    void aTransactionalBatchCommitsAllOrNothing() throws Exception {
        succeed(process("ProcessFull", DATABASE));
        shop.write("product.csv", "id,brand\n1,New\n");
        change("INSERT INTO sale VALUES (3, 'no date', 1, 5)");
        String both = process("ProcessUpdate", PRODUCT) + process("ProcessAdd", CUBE);
        assertThat(fault(batch("<Parallel>" + both + "</Parallel>"))).contains("no date");
        assertThat(ask("SELECT brand FROM product WHERE id = 1")).isEqualTo("Äpfel");

        assertThat(fault("<Batch Transaction='false'>" + both + "</Batch>")).contains("Command 2 of 2 failed");
        assertThat(ask("SELECT brand FROM product WHERE id = 1")).isEqualTo("New");
        assertThat(ask("SELECT count(*) FROM runs WHERE operation = 'batch' AND outcome = 'failed'"))
                .isEqualTo("2");
    }

    @Test
    void aTableIsNotEmptiedBecauseItsFilesAreAway() throws Exception {
        succeed(process("ProcessFull", DATABASE));
        Files.delete(folder.resolve("product.csv"));
        assertThat(succeed(process("ProcessFull", PRODUCT))).contains("no file matches");
        assertThat(fault(batch(process("ProcessClear", PRODUCT), process("ProcessFull", PRODUCT))))
                .contains("No file matches");
        assertThat(ask("SELECT count(*) FROM product")).isEqualTo("2");
        assertThat(succeed(process("ProcessFull", partition("2042-01")))).contains("has no rows in 2042-01");
    }

    @Test
    void incrementsMergeIntoTheirMonth() throws Exception {
        shop.write("more.csv", "id,sold_on,product,amount\n1,2024-01-15,1,1\n2,2024-02-15,1,2\n");
        shop.run("load", "sale", folder.resolve("more.csv").toString()).ok();
        String increments = "SELECT increments FROM partitions WHERE table_name = 'sale' ORDER BY partition_month";
        assertThat(fault(merge("2024-02", "2024-01"))).contains("months are never joined");
        assertThat(ask(increments)).isEqualTo("1\n1");
        succeed(merge("2024-01-15", "2024-01"));
        assertThat(ask(increments)).isEqualTo("0\n1");
        succeed(process("ProcessIndexes", CUBE));
        assertThat(ask(increments)).isEqualTo("0\n0");
        succeed("<ClearCache><Object>" + CUBE + "</Object></ClearCache>");
        assertThat(total()).isEqualTo("3.00");
    }

    @Test
    void aBackupRestoresAndStaysInTheServersFolders() throws Exception {
        succeed(batch(process("ProcessFull", DATABASE), backup("shop.abf")));
        assertThat(fault(backup("shop.abf"))).contains("AllowOverwrite");
        assertThat(fault(backup("../elsewhere.abf"))).contains("outside the folders");
        succeed(process("ProcessClear", DATABASE));

        String restore =
                "<Restore><File>shop.abf</File><DatabaseName>%s</DatabaseName><AllowOverwrite>%s</AllowOverwrite></Restore>";
        assertThat(fault(restore.formatted("Shop", false))).contains("AllowOverwrite");
        assertThat(fault(restore.formatted("Copy", true))).contains("holds the database Shop");
        assertThat(fault(batch(restore.formatted("Shop", true), process("ProcessAdd", CUBE))))
                .contains("cannot share");
        succeed(restore.formatted("Shop", true));
        assertThat(total()).isEqualTo("30.00");
    }

    @Test
    void aSessionsLockKeepsOtherWritersOutAndNoReader() throws Exception {
        beginSession();
        succeed(LOCK);
        assertThat(shop.run("process").failedWith(3)).contains("XMLA lock A");
        succeed(process("ProcessFull", DATABASE));
        assertThat(total()).isEqualTo("30.00");
        shop.run("process").failedWith(3);
        succeed("<Unlock><ID>a</ID></Unlock>");
        shop.run("process").ok();

        succeed(LOCK);
        post(
                "<EndSession xmlns='urn:schemas-microsoft-com:xml-analysis' SessionId='" + session + "'/>",
                "<Statement/>");
        shop.run("process").ok();
    }

    @Test
    void outsideASessionALockEndsWithItsBatchOrItsUnlock() throws Exception {
        succeed(batch(LOCK, process("ProcessFull", DATABASE)));
        assertThat(total()).isEqualTo("30.00");
        succeed(LOCK);
        shop.run("process").failedWith(3);
        assertThat(fault(LOCK)).contains("Another caller holds");
        assertThat(fault("<Unlock><ID>b</ID></Unlock>")).contains("No lock has the ID");
        succeed("<Unlock><ID>a</ID></Unlock>");
        shop.run("process").ok();
    }

    @Test
    void anUnknownObjectIsNamed() throws Exception {
        Map<String, String> mistakes = Map.of(
                "<DatabaseID>Other</DatabaseID>",
                "no database",
                DATABASE + "<CubeID>Sale</CubeID>",
                "no cube",
                DATABASE + "<DimensionID>Products</DimensionID>",
                "no dimension",
                CUBE + "<MeasureGroupID>Stock</MeasureGroupID>",
                "no measure group",
                partition("Budget_2024_01"),
                "no partition",
                partition("Sales_202401_202403"),
                "no partition",
                partition("2024-13"),
                "no partition",
                partition("2024-01-15"),
                "applies to a month");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            assertThat(fault(process("ProcessFull", mistake.getKey()))).contains(mistake.getValue());
        }
    }

    private static String process(String type, String object) {
        return "<Process><Type>" + type + "</Type><Object>" + object + "</Object></Process>";
    }

    private static String partition(String id) {
        return CUBE + "<MeasureGroupID>Sales</MeasureGroupID><PartitionID>" + id + "</PartitionID>";
    }

    private static String merge(String from, String into) {
        return "<MergePartitions><Sources><Source>" + partition(from) + "</Source></Sources><Target>" + partition(into)
                + "</Target></MergePartitions>";
    }

    private static String backup(String file) {
        return "<Backup><Object>" + DATABASE + "</Object><File>" + file + "</File></Backup>";
    }

    private static String batch(String... commands) {
        return "<Batch>" + String.join("", commands) + "</Batch>";
    }

    private void change(String sql) throws SQLException {
        try (Statement statement = source.createStatement()) {
            statement.execute(sql);
        }
    }

    private String total() {
        return ask("SELECT sum(amount) FROM sale");
    }

    private String ask(String sql) {
        return shop.run("sql", "--format=csv", "--url", server.url().toString(), sql)
                .ok()
                .lines()
                .skip(1)
                .collect(Collectors.joining("\n"));
    }

    private void beginSession() throws Exception {
        Matcher id = Pattern.compile("SessionId=\"([^\"]+)\"")
                .matcher(post("<BeginSession xmlns='urn:schemas-microsoft-com:xml-analysis'/>", "<Statement/>"));
        assertThat(id.find()).isTrue();
        session = id.group(1);
    }

    private String succeed(String command) throws Exception {
        String reply = send(command);
        assertThat(reply).contains("ExecuteResponse").doesNotContain("Fault");
        return reply;
    }

    private String fault(String command) throws Exception {
        String reply = send(command);
        assertThat(reply).contains("Fault");
        return reply;
    }

    private String send(String command) throws Exception {
        return post(
                session.isEmpty()
                        ? ""
                        : "<Session xmlns='urn:schemas-microsoft-com:xml-analysis' SessionId='" + session + "'/>",
                command.replaceFirst(
                        "^<(\\w+)", "<$1 xmlns='http://schemas.microsoft.com/analysisservices/2003/engine'"));
    }

    private String post(String header, String command) throws Exception {
        String envelope = "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/'><Header>" + header
                + "</Header><Body><Execute xmlns='urn:schemas-microsoft-com:xml-analysis'><Command>" + command
                + "</Command></Execute></Body></Envelope>";
        HttpRequest request = HttpRequest.newBuilder(server.url().resolve("/xmla"))
                .header("Content-Type", "text/xml")
                .POST(HttpRequest.BodyPublishers.ofString(envelope))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
}
