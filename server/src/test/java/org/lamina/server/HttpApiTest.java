package org.lamina.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Primitives;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.RecordComponent;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.clients.api.ApiException;
import org.lamina.clients.api.CollectedRows;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Listing;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.Problem;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Replies;
import org.lamina.clients.api.RunStatus;
import org.lamina.store.run.Outcome;

class HttpApiTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private final ObjectMapper json = new ObjectMapper();
    private final HttpClient http = HttpClient.newHttpClient();
    private Shop shop;
    private LaminaServer server;
    private LaminaClient client;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        shop = new Shop(folder);
        server = LaminaServer.start(shop.data(), 0);
        client = new LaminaClient(server.url());
        client.run(Operation.Deploy.of(shop.model())).orThrow();
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theDescriptionHasExactlyTheRoutes() throws Exception {
        List<String> described = new ArrayList<>(List.of("POST /xmla", "POST /jdbc", "GET /api", "GET /"));
        description()
                .get("paths")
                .properties()
                .forEach(path -> path.getValue()
                        .properties()
                        .forEach(method ->
                                described.add(method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())));
        assertThat(server.routes(Set.of()).stream().map(route -> route.method() + " " + route.path()))
                .containsExactlyInAnyOrderElementsOf(described);
    }

    @Test
    void theDescriptionHasExactlyTheFieldsOfEachMessage() throws Exception {
        JsonNode schemas = description().at("/components/schemas");
        List<Class<?>> messages = new ArrayList<>(List.of(Operation.class.getPermittedSubclasses()));
        assertThat(schemas.at("/Operation/oneOf")).hasSameSizeAs(messages);
        messages.addAll(List.of(
                Query.class,
                RunStatus.class,
                RunStatus.Progress.class,
                RunStatus.Counts.class,
                Problem.class,
                Replies.Uploaded.class,
                Replies.Cancelled.class));
        for (Class<?> message : messages) {
            Map<String, String> described = new HashMap<>();
            schemas.get(message.getSimpleName())
                    .get("properties")
                    .properties()
                    .forEach(field -> described.put(
                            field.getKey(), field.getValue().path("type").asText("object")));
            described.remove("operation");
            assertThat(described)
                    .isEqualTo(Stream.of(message.getRecordComponents())
                            .collect(Collectors.toMap(RecordComponent::getName, field -> jsonType(field.getType()))));
        }
        assertThat(schemas.at("/RunStatus/properties/outcome/enum"))
                .extracting(JsonNode::asText)
                .isEqualTo(Stream.of(Outcome.values()).map(Outcome::toString).toList());
    }

    @Test
    void everyExampleOfTheDescriptionIsTaken() throws Exception {
        JsonNode description = description();
        for (JsonNode operation : description.at("/components/schemas/Operation/oneOf")) {
            JsonNode example =
                    description.at(operation.get("$ref").asText().substring(1)).get("example");
            HttpResponse<String> reply = post("/api/runs?wait=1m&lockWait=1", example.toString());
            assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
            assertThat(json.readTree(reply.body()).get("exitStatus").asInt())
                    .as(reply.body())
                    .isIn(0, 2);
        }
        assertThat(post(
                                "/api/query",
                                description
                                        .at("/components/schemas/Query/example")
                                        .toString())
                        .body())
                .endsWith("\"rows\":[[null]]}");
    }

    @Test
    void aRunIsSubmittedPolledAndCancelledAndItsUploadGoes() throws IOException {
        client.run(new Operation.Lock("sale", null)).orThrow();
        Operation load = Operation.Load.of("sale", client.attach(Path.of(shop.sales("day.csv", "2024-01-15,1,5"))));
        long run = client.submit(load, LONG, Duration.ZERO).id();
        assertThat(client.poll(run, Duration.ofMillis(10)).outcome()).isEqualTo("running");
        assertThat(client.cancel(run)).isTrue();
        assertThat(client.poll(run, LONG))
                .extracting(RunStatus::outcome, RunStatus::exitStatus)
                .containsExactly("cancelled", 1);
        assertThat(client.cancel(run)).isFalse();
        assertThat(shop.data().resolve("uploads")).isEmptyDirectory();
        assertThatThrownBy(() -> client.run(load))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("serves one load");
    }

    @Test
    void aRunOfAnotherProcessIsKnownFromTheLog() {
        shop.run("process").ok();
        assertThat(client.poll(2, LONG))
                .extracting(RunStatus::outcome, status -> status.rows().written())
                .containsExactly("done", 2L);
    }

    @Test
    void anUploadThatBreaksOffIsNeverOffered() {
        InputStream failing =
                new SequenceInputStream(new ByteArrayInputStream(new byte[3 << 20]), new PipedInputStream());
        assertThatThrownBy(() -> client.upload("day.csv", failing)).isInstanceOf(IOException.class);
        server.close();
        assertThat(Optional.ofNullable(shop.data().resolve("uploads").toFile().list())
                        .orElse(new String[0]))
                .isEmpty();
    }

    @Test
    void housekeepingMergesClosedMonthsAndDropsForgottenUploads() throws IOException {
        for (String day : List.of("2024-01-15", "2024-01-16", "2024-03-20")) {
            client.run(Operation.Load.of("sale", client.attach(Path.of(shop.sales("day.csv", day + ",1,5")))))
                    .orThrow();
        }
        client.attach(shop.model());
        try (Stream<Path> uploads = Files.list(shop.data().resolve("uploads"))) {
            Files.setLastModifiedTime(uploads.findFirst().orElseThrow(), FileTime.fromMillis(0));
        }
        server.lamina().housekeep();
        CollectedRows january = new CollectedRows();
        client.ask(
                Query.sql("SELECT row_count, increments FROM system.partitions WHERE partition_month = '2024-01'"),
                january);
        assertThat(january.rows()).containsExactly(List.of(2L, 0L));
        assertThat(shop.data().resolve("uploads")).isEmptyDirectory();
    }

    @Test
    void aTableThatFailsOnItsWayIsNeverTakenForWhole() throws Exception {
        String[] sales = IntStream.rangeClosed(-50_000, 0)
                .mapToObj(amount -> "2024-01-15,1," + amount)
                .toArray(String[]::new);
        client.run(Operation.Load.of("sale", client.attach(Path.of(shop.sales("day.csv", sales)))))
                .orThrow();
        String sql = "SELECT 1 / amount FROM (SELECT amount FROM sale ORDER BY amount LIMIT 99999)";
        CollectedRows rows = new CollectedRows();
        assertThatThrownBy(() -> client.ask(Query.sql(sql), rows))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("zero");
        assertThat(rows.rows()).isNotEmpty();
        String body = post("/api/query", json.writeValueAsString(Map.of("language", "sql", "text", sql)))
                .body();
        assertThatThrownBy(() -> json.readTree(body)).hasMessageContaining("end-of-input");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /api/runs           | {"operation": "proces"}                      | 400 | is one of deploy, load,
            /api/runs           | {"operation": "process", "table": "sale"}    | 400 | no field 'table'
            /api/runs           | {"operation": "merge"}                       | 400 | has no table
            /api/runs           | {"operation": "verify", "repair": "no"}      | 400 | 'repair' is of the wrong type
            /api/runs           | {"operation": "rollback", "to": 1.5}         | 400 | 'to' is of the wrong type
            /api/runs           | {"operation": "rollback", "to": 1, "to": 2}  | 400 | Duplicate
            /api/runs           | {"operation": "process"                      | 400 | not valid JSON
            /api/runs           | null                                         | 400 | one JSON object
            /api/runs           | {"operation": "load", "table": "sale", "files": ["product.csv"]} | 400 | no upload
            /api/runs?wiat=1    | {"operation": "process"}                     | 400 | Did you mean 'wait'
            /api/runs?wait=-1   | {"operation": "process"}                     | 400 | not a length of time
            /api/runs/99/cancel | {}                                           | 404 | no run 99
            /api/query          | {"language": "dax", "text": "x"}             | 400 | sql or mdx
            /api/query          | {"language": "sql", "text": "SELECT * FROM"} | 400 | INVALID_QUERY
            """)
    void aWrongRequestIsToldWhy(String path, String body, int status, String cause) throws Exception {
        HttpResponse<String> reply = post(path, body);
        assertThat(reply.body()).contains(cause).doesNotContain("org.lamina", "jackson");
        assertThat(reply.statusCode()).isEqualTo(status);
        CollectedRows runs = new CollectedRows();
        client.list(Listing.RUNS, runs);
        assertThat(runs.rows()).hasSize(1);
    }

    private static String jsonType(Class<?> type) {
        return switch (Primitives.unwrap(type).getSimpleName()) {
            case "String" -> "string";
            case "boolean" -> "boolean";
            case "int", "long" -> "integer";
            case "double" -> "number";
            case "List" -> "array";
            default -> "object";
        };
    }

    private JsonNode description() throws Exception {
        return json.readTree(
                server.url().resolve("/api/openapi.json").toURL().openStream().readAllBytes());
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(server.url().resolve(path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString());
    }
}
