package org.lamina.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The figures are those that FoodMart is known for. */
@Timeout(300)
class DemoTest {
    private static final Pattern SERVING = Pattern.compile("Serving (\\S+)\n");

    @TempDir
    Path folder;

    @Test
    void answersOverXmlaAndJdbcAlsoWhenRunAgain() throws Exception {
        for (int run = 0; run < 2; run++) {
            CompletableFuture<URI> serving = new CompletableFuture<>();
            StringWriter out = announcing(serving);
            StringWriter err = new StringWriter();
            Shell shell =
                    new Shell(Map.of("LAMINA_DATA", folder.resolve("my data").toString()), out, err);
            CompletableFuture<Integer> status = CompletableFuture.supplyAsync(
                    () -> Main.run(shell, "demo", "--port", "0"), task -> new Thread(task).start());
            try {
                CompletableFuture.anyOf(serving, status).join();
                assertThat(status).as(err.toString()).isNotDone();
                assertThat(out.toString()).contains("266,773", "5,581");
                checkXmla(serving.join());
                checkJdbc(serving.join());
            } finally {
                shell.requestStop();
                status.join();
            }
            assertThat(status).isCompletedWithValue(0);
        }
    }

    private static void checkXmla(URI server) throws Exception {
        String execute = """
                <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body>
                <Execute xmlns="urn:schemas-microsoft-com:xml-analysis"><Command><Statement>
                SELECT {[Measures].[Unit Sales], [Measures].[Customer Count]} ON COLUMNS FROM [Sales] WHERE [Time].[1997]
                </Statement></Command><Properties><PropertyList><Catalog>FoodMart</Catalog></PropertyList></Properties></Execute>
                </Body></Envelope>""";
        HttpRequest request = HttpRequest.newBuilder(server.resolve("/xmla"))
                .header("Content-Type", "text/xml")
                .POST(HttpRequest.BodyPublishers.ofString(execute))
                .build();
        String reply = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .body();
        assertThat(Pattern.compile("<Value[^>]*>([^<]+)<")
                        .matcher(reply)
                        .results()
                        .map(value -> Double.valueOf(value.group(1))))
                .as(reply)
                .containsExactly(266_773.0, 5_581.0);
    }

    private static void checkJdbc(URI server) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:lamina://" + server.getAuthority());
                Statement statement = connection.createStatement()) {
            ResultSet totals = statement.executeQuery("""
                    SELECT SUM(unit_sales), COUNT(DISTINCT customer_id)
                    FROM sales_fact_1997 f JOIN time_by_day t ON t.time_id = f.time_id WHERE the_year = 1997""");
            assertThat(totals.next()).isTrue();
            assertThat(totals.getBigDecimal(1)).isEqualByComparingTo("266773");
            assertThat(totals.getLong(2)).isEqualTo(5_581);
            ResultSet months = statement.executeQuery(
                    "SELECT COUNT(*), SUM(increments) FROM system.partitions WHERE table_name = 'sales_fact_1997'");
            assertThat(months.next()).isTrue();
            assertThat(List.of(months.getInt(1), months.getInt(2))).containsExactly(12, 0);
        }
    }

    private static StringWriter announcing(CompletableFuture<URI> serving) {
        return new StringWriter() {
            @Override
            public void flush() {
                SERVING.matcher(toString()).results().forEach(line -> serving.complete(URI.create(line.group(1))));
            }
        };
    }
}
