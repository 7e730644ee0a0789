package org.lamina.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

class HttpServerTest {
    private static final int SMALL_LIMIT = 1 << 20;
    private static final long ENDLESS_BYTES = 1L << 30;

    private final HttpServer server = new HttpServer(0);
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicLong produced = new AtomicLong();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Exception> stopped = new CompletableFuture<>();

    @BeforeEach
    void serve() {
        server.serve(List.of(
                new Route(
                        "POST",
                        "/echo",
                        SMALL_LIMIT,
                        exchange -> text(exchange).write(exchange.body().readAllBytes())),
                new Route(
                        "POST",
                        "/checksum",
                        Long.MAX_VALUE,
                        exchange ->
                                text(exchange).write(checksum(exchange.body()).getBytes(UTF_8))),
                Route.get(
                        "/items/{id}/name",
                        exchange -> text(exchange).write(exchange.id().getBytes(UTF_8))),
                Route.get("/fail-after/{id}", exchange -> {
                    text(exchange).write(new byte[Integer.parseInt(exchange.id())]);
                    throw new LaminaException(ErrorCode.BAD_VALUE, "Division by \"zero\".");
                }),
                Route.get(
                        "/endless",
                        exchange -> untilStopped(() -> {
                            OutputStream out = text(exchange);
                            while (produced.addAndGet(1024) < ENDLESS_BYTES) {
                                out.write(new byte[1024]);
                            }
                            return null;
                        })),
                Route.get(
                        "/slow",
                        exchange -> untilStopped(() -> {
                            while (true) {
                                exchange.cancellation().check();
                                Thread.sleep(1);
                            }
                        })),
                new Route("POST", "/sink", Long.MAX_VALUE, exchange -> untilStopped(() -> checksum(exchange.body())))));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Host: 127.0.0.1:80                                             | 200
            Host: LOCALHOST                                                | 200
            Host: localhost:9~Origin: http://localhost:9                   | 200
            Host: localhost~Content-Type: text/xml; charset=utf-8          | 200
            Host: shop.example:8080                                        | 403
            Host: localhost.shop.example                                   | 403
            Host: shop.example~Origin: http://shop.example                 | 403
            Accept: */*                                                    | 403
            Host: localhost:9~Origin: http://shop.example                  | 403
            Host: localhost:9~Origin: http://localhost:10                  | 403
            Host: localhost~Origin: null                                   | 403
            Host: localhost~Content-Type: TEXT/PLAIN ; charset=utf-8       | 415
            Host: localhost~Content-Type: application/x-www-form-urlencoded | 415
            Host: localhost~Content-Length: many                           | 400
            """)
    void admitsOnlyWhatNoWebPageCanSend(String headers, int status) throws IOException {
        String reply =
                exchange("POST /echo HTTP/1.1\r\nConnection: close\r\n" + headers.replace("~", "\r\n") + "\r\n\r\n");
        assertThat(reply).startsWith("HTTP/1.1 " + status).doesNotContainIgnoringCase("access-control");
    }

    @Test
    void answersPipelinedRequestsInOrderOnOneConnection() throws IOException {
        String replies = exchange(head("GET /items/first/name") + "\r\n" + head("GET /nowhere") + "\r\n"
                + head("GET /echo") + "\r\n" + head("GET /items/last/name/") + "Connection: close\r\n\r\n");
        assertThat(replies).containsSubsequence("200 OK", "first", "404", "405", "200 OK", "last");
    }

    @Test
    void refusesADeclaredOversizedBodyWithoutWaitingForIt() throws IOException {
        String reply = exchange(head("POST /echo") + "Expect: 100-continue\r\nContent-Length: 999999999999\r\n\r\n");
        assertThat(reply).startsWith("HTTP/1.1 413").contains("limit of 1 MiB");
    }

    @Test
    void theLimitAlsoHoldsForABodyOfUnknownLength() throws Exception {
        assertThat(post("/echo", new byte[SMALL_LIMIT]).body()).hasSize(SMALL_LIMIT);
        assertThat(post("/echo", new byte[SMALL_LIMIT + 1]).statusCode()).isEqualTo(413);
    }

    @Test
    void streamsALargeBodyToItsHandler() throws Exception {
        byte[] body = new byte[20 << 20];
        new Random(1).nextBytes(body);
        assertThat(post("/checksum", body).body()).isEqualTo(checksum(new ByteArrayInputStream(body)));
    }

    @Test
    void aBodyThatIsCutShortNeverLooksWhole() throws Exception {
        try (Socket socket = send(head("POST /sink") + "Content-Length: 9000000\r\n\r\n")) {
            socket.getOutputStream().write(new byte[3 << 20]);
            started.get(20, TimeUnit.SECONDS);
        }
        assertThat(stopped.get(20, TimeUnit.SECONDS)).hasMessage("The connection was closed.");
    }

    @Test
    void anEarlyFailureReplacesTheReplyAndALateOneBreaksIt() throws Exception {
        HttpResponse<String> early = get("/fail-after/100");
        assertThat(early.statusCode()).isEqualTo(422);
        assertThat(early.body()).isEqualTo("{\"code\":\"BAD_VALUE\",\"message\":\"Division by \\\"zero\\\".\"}");
        assertThatThrownBy(() -> get("/fail-after/500000")).isInstanceOf(IOException.class);
    }

    @Test
    void aHandlerWaitsForAClientThatDoesNotRead() throws Exception {
        try (Socket socket = send(head("GET /endless") + "\r\n")) {
            assertThat(socket.getInputStream().read()).isEqualTo('H');
            for (long seen = -1; seen != produced.get(); Thread.sleep(200)) {
                seen = produced.get();
            }
        }
        assertThat(stopped.get(20, TimeUnit.SECONDS)).isInstanceOf(IOException.class);
        assertThat(produced.get()).isLessThan(ENDLESS_BYTES / 16);
    }

    @Test
    void aClientThatLeavesCancelsItsRequestAndOthersGoOnMeanwhile() throws Exception {
        try (Socket _ = send(head("GET /slow") + "\r\n")) {
            started.get(20, TimeUnit.SECONDS);
            assertThat(get("/items/other/name").body()).isEqualTo("other");
            assertThat(stopped).isNotDone();
        }
        assertThat(stopped.get(20, TimeUnit.SECONDS)).hasMessage("The connection was closed.");
    }

    @Test
    void closingCancelsRequestsAndWaitsForThem() throws Exception {
        try (Socket _ = send(head("GET /slow") + "\r\n")) {
            started.get(20, TimeUnit.SECONDS);
            server.close();
            assertThat(stopped).isDone();
        }
    }

    @Test
    void aTakenPortIsNamed() {
        assertThatThrownBy(() -> new HttpServer(server.port()))
                .isInstanceOf(LaminaException.class)
                .hasMessageContainingAll("127.0.0.1:" + server.port(), "--port");
    }

    private void untilStopped(Callable<?> work) throws IOException {
        started.complete(null);
        try {
            work.call();
            stopped.completeExceptionally(new AssertionError("Nothing stopped the handler"));
        } catch (Exception e) {
            stopped.complete(e);
            throw new IOException(e);
        }
    }

    private static OutputStream text(Exchange exchange) {
        return exchange.reply(200, "text/plain");
    }

    private static String checksum(InputStream in) throws IOException {
        CheckedInputStream checked = new CheckedInputStream(in, new CRC32C());
        return checked.transferTo(OutputStream.nullOutputStream()) + ":"
                + checked.getChecksum().getValue();
    }

    private static String head(String requestLine) {
        return requestLine + " HTTP/1.1\r\nHost: localhost\r\n";
    }

    private Socket send(String request) throws IOException {
        Socket socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), server.port());
        socket.setSoTimeout(20_000);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        return socket;
    }

    private String exchange(String request) throws IOException {
        try (Socket socket = send(request)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private HttpResponse<String> get(String path) throws Exception {
        return client.send(request(path).build(), HttpResponse.BodyHandlers.ofString());
    }

    private HttpResponse<String> post(String path, byte[] body) throws Exception {
        return client.send(
                request(path)
                        .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
    }
}
