package org.lamina.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.server.jdbc.ServedShop.ENDLESS;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flight.CallHeaders;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.CancelFlightInfoRequest;
import org.apache.arrow.flight.CancelStatus;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.HeaderCallOption;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.flight.sql.util.TableRef;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TimeStampNanoVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.engine.Engine;
import org.lamina.server.LaminaServer;
import org.lamina.server.jdbc.ServedShop;
import org.lamina.server.service.QuerySettings;
import org.lamina.sql.SqlService;

/** Arrow's own client against a running server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FlightTest {
    private static final String MANY_ROWS = "select a.n, b.n, c.n from numbers a, numbers b, numbers c";
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(1);

    private final BufferAllocator allocator = new RootAllocator();
    private ServedShop shop;
    private Engine engine;
    private FlightListener listener;
    private FlightSqlClient client;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        shop = new ServedShop(folder);
        engine = new Engine();
        listener = new FlightListener(
                List.of(0),
                shop.server.store(),
                new SqlService(engine, List.of()),
                QuerySettings.DEFAULT,
                shop.server.lamina().deadlines(),
                IDLE_LIMIT);
        client = new FlightSqlClient(FlightClient.builder(
                        allocator,
                        Location.forGrpcInsecure("127.0.0.1", listener.url().getPort()))
                .build());
    }

    @AfterAll
    void stop() throws Exception {
        client.close();
        listener.close();
        assertThat(listener.allocated()).isZero();
        engine.close();
        shop.close();
    }

    /** The first comes straight from the engine's columns, and the second through the row interpreter. */
    @ParameterizedTest
    @ValueSource(strings = {"", " order by id"})
    void givesEachTypeItsExactValue(String order) throws Exception {
        FlightInfo info = client.execute(
                "select s.*, brand from sale s left join product p on s.product_id = p.product_id" + order);
        assertThat(info.getSchemaOptional().orElseThrow().getFields())
                .map(field -> field.getType().toString())
                .containsExactly(
                        "Int(64, true)",
                        "Int(32, true)",
                        "Date(DAY)",
                        "Decimal(12, 2, 128)",
                        "FloatingPoint(DOUBLE)",
                        "Bool",
                        "Timestamp(MICROSECOND, null)",
                        "Utf8");
        assertThat(lines(info))
                .containsExactlyInAnyOrder(
                        "1|1|19995|10.10|0.5|true|2024-09-29T03:00:00.123456|Acme",
                        "5000000000|2|-25568|-0.05|1.0E300|false|1899-12-31T23:59:59|Zoë 😀",
                        "3|9|19723|null|null|null|null|null");
    }

    @Test
    void givesSumsPastALongAndEmptyResults() throws Exception {
        assertThat(lines(client.execute("select sum(id * 1000000000) * 1000000.5, min(sold_on) from sale")))
                .containsExactly("5000002504000002000000000.0|-25568");
        assertThat(lines(client.execute("select brand from product where product_id < 0")))
                .isEmpty();
        assertThat(lines(client.execute("select n from numbers limit 700"))).hasSize(700);
    }

    @Test
    void sendsManyBatchesWithTheirTextsAndNulls(@TempDir Path folder) throws Exception {
        List<String> rows = IntStream.range(0, 40_000)
                .mapToObj(id -> id + "|" + (id % 7 == 0 ? null : "é".repeat(id % 90) + id % 1000))
                .toList();
        try (ServedShop large = new ServedShop(folder);
                FlightSqlClient own = new FlightSqlClient(FlightClient.builder(
                                allocator,
                                Location.forGrpcInsecure(
                                        "127.0.0.1",
                                        large.server.serveFlight(List.of(0)).getPort()))
                        .build())) {
            large.load(
                    "product",
                    "product_id,brand\n"
                            + String.join("\n", rows).replace('|', ',').replace("null", ""));
            for (String order : List.of("", " order by 1 desc")) {
                List<String> sent = lines(own, own.execute("select * from product" + order));
                assertThat(sent.stream().sorted().toList())
                        .isEqualTo(rows.stream().sorted().toList());
            }
        }
    }

    @Test
    void bindsParametersOfTheClientsOwnTypes() throws Exception {
        try (FlightSqlClient.PreparedStatement query =
                        client.prepare("select id, ? from sale where product_id < ? and changed_at >= ? order by 1");
                VarCharVector text = new VarCharVector("a", allocator);
                Float8Vector number = new Float8Vector("b", allocator);
                TimeStampNanoVector moment = new TimeStampNanoVector("c", allocator)) {
            assertThat(query.getParameterSchema().getFields()).hasSize(3);
            assertStatus(query::execute, FlightStatusCode.INVALID_ARGUMENT, "3 parameters");
            text.setSafe(0, "' or 1 = 1 --".getBytes(UTF_8));
            number.setSafe(0, 1.2);
            moment.setSafe(0, 0);
            VectorSchemaRoot values = VectorSchemaRoot.of(text, number, moment);
            values.setRowCount(1);
            query.setParameters(values);
            assertThat(lines(query.execute())).containsExactly("1|' or 1 = 1 --");
            number.setNull(0);
            assertThat(lines(query.execute())).isEmpty();
            values.setRowCount(2);
            assertStatus(query::execute, FlightStatusCode.INVALID_ARGUMENT, "one row");
        }
    }

    @Test
    void aRoleHoldsForEveryLaterCallOfItsQuery() throws Exception {
        CallOption acme = header("role", "acme");
        String query = "select brand, sum(amount) from sales group by brand";
        assertThat(lines(client.execute(query, acme))).containsExactly("Acme|10.10");
        try (FlightSqlClient.PreparedStatement prepared = client.prepare(query, acme)) {
            assertThat(lines(prepared.execute())).containsExactly("Acme|10.10");
        }
        assertThat(lines(client.getTables(null, "Shop", null, null, false, acme)))
                .containsExactly("lamina|Shop|Sales|VIEW");
        assertStatus(() -> client.execute("select * from sale", acme), FlightStatusCode.INVALID_ARGUMENT, "not found");
        assertStatus(
                () -> client.execute(query, header("role", "nob%C3%B6dy")),
                FlightStatusCode.INVALID_ARGUMENT,
                "nobödy");
        assertThat(lines(client.execute("explain " + query)).toString()).contains("reads aggregate");
        assertThat(lines(client.execute("explain " + query, header("aggregates", "false")))
                        .toString())
                .contains("reads facts");
    }

    @Test
    void describesKeysTypesAndItself() throws Exception {
        TableRef sale = TableRef.of(null, "Shop", "sale");
        TableRef product = TableRef.of("lamina", null, "product");
        assertThat(lines(client.getCatalogs())).containsExactly("lamina");
        assertThat(lines(client.getSchemas("lamina", "S%"))).containsExactly("lamina|Shop");
        assertThat(lines(client.getPrimaryKeys(product)))
                .containsExactly("lamina|Shop|product|product_id|1|product_key");
        assertThat(lines(client.getCrossReference(product, sale)))
                .containsExactly(
                        "lamina|Shop|product|product_id|lamina|Shop|sale|product_id|1|sale_product_id|null|3|3")
                .isEqualTo(lines(client.getImportedKeys(sale)))
                .isEqualTo(lines(client.getExportedKeys(product)));
        assertThat(lines(client.getXdbcTypeInfo(java.sql.Types.DECIMAL)))
                .singleElement()
                .asString()
                .startsWith("DECIMAL|3|38|null|null|[\"precision\",\"scale\"]");
        assertThat(lines(client.getSqlInfo(new int[] {0, 3, 99_999}))).containsExactly("0|Lamina", "3|true");
    }

    @Test
    void reportsMistakesWithAStatus() {
        assertStatus(
                () -> client.execute("select amont from sale"),
                FlightStatusCode.INVALID_ARGUMENT,
                "Did you mean 'amount'?");
        assertStatus(
                () -> lines(client.execute("select 1 / (n - 900) from numbers")),
                FlightStatusCode.INVALID_ARGUMENT,
                "division by zero");
        assertStatus(() -> client.executeUpdate("delete from sale"), FlightStatusCode.INVALID_ARGUMENT, "read-only");
        assertStatus(
                () -> client.getStream(new Ticket(new byte[] {9})).next(), FlightStatusCode.INVALID_ARGUMENT, "ticket");
    }

    @Test
    void cancelsByRequestAndByClosingTheStream() throws Exception {
        FlightInfo info = client.execute(ENDLESS);
        try (FlightStream stream = open(client, info)) {
            while (!cancel(info)) {
                Thread.sleep(10);
            }
            assertStatus(stream::next, FlightStatusCode.CANCELLED, "cancelled");
        }
        try (FlightStream stream = open(client, client.execute(MANY_ROWS))) {
            assertThat(stream.next()).isTrue();
            assertThat(listener.allocated()).isPositive();
            stream.cancel("Enough.", null);
        }
        awaitIdle();
    }

    @Test
    void waitsForASlowReaderAndGivesUpOnOneThatHasStopped() throws Exception {
        try (FlightStream stream = open(client, client.execute(MANY_ROWS))) {
            assertThat(stream.next()).isTrue();
            awaitIdle();
            long[] rows = {0};
            assertStatus(
                    () -> {
                        while (stream.next()) {
                            rows[0] += stream.getRoot().getRowCount();
                        }
                    },
                    FlightStatusCode.TIMED_OUT,
                    "Run the statement again");
            assertThat(rows[0]).isBetween(1L, 3_000_000L);
        }
    }

    @Test
    void takesTheNextPortIfOneIsTaken(@TempDir Path folder) {
        int taken = listener.url().getPort();
        try (LaminaServer other = LaminaServer.start(folder, 0)) {
            assertThatThrownBy(() -> other.serveFlight(List.of(taken))).hasMessageContaining("--flight-port");
            assertThat(other.serveFlight(List.of(taken, 0)).getPort()).isNotIn(taken, 0);
        }
    }

    private void awaitIdle() throws InterruptedException {
        Instant end = Instant.now().plusSeconds(60);
        while (listener.allocated() > 0) {
            assertThat(Instant.now()).isBefore(end);
            Thread.sleep(20);
        }
    }

    private boolean cancel(FlightInfo info) {
        return client.cancelFlightInfo(new CancelFlightInfoRequest(info)).getStatus() == CancelStatus.CANCELLED;
    }

    private static CallOption header(String name, String value) {
        CallHeaders headers = new FlightCallHeaders();
        headers.insert(name, value);
        return new HeaderCallOption(headers);
    }

    private static FlightStream open(FlightSqlClient client, FlightInfo info) {
        return client.getStream(info.getEndpoints().getFirst().getTicket());
    }

    private List<String> lines(FlightInfo info) throws Exception {
        return lines(client, info);
    }

    private static List<String> lines(FlightSqlClient client, FlightInfo info) throws Exception {
        List<String> lines = new ArrayList<>();
        try (FlightStream stream = open(client, info)) {
            while (stream.next()) {
                VectorSchemaRoot batch = stream.getRoot();
                IntStream.range(0, batch.getRowCount())
                        .mapToObj(row -> batch.getFieldVectors().stream()
                                .map(vector -> String.valueOf(vector.getObject(row)))
                                .collect(Collectors.joining("|")))
                        .forEach(lines::add);
            }
            assertThat(stream.getSchema()).isEqualTo(info.getSchemaOptional().orElseThrow());
        }
        return lines;
    }

    private static void assertStatus(ThrowableAssert.ThrowingCallable call, FlightStatusCode code, String message) {
        assertThatThrownBy(call)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        FlightRuntimeException.class,
                        e -> assertThat(e.status().code()).isEqualTo(code));
    }
}
