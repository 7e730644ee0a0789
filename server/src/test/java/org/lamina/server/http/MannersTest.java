package org.lamina.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class MannersTest {
    private static final String PAGE = "https://reports.example";
    private static final Manners IMPATIENT = new Manners(Map.of(), false, Duration.ofMillis(200), Set.of(PAGE));

    private final HttpServer server = new HttpServer(0);
    private final CompletableFuture<IOException> released = new CompletableFuture<>();

    @BeforeEach
    void serve() {
        Route.Handler echo = exchange ->
                exchange.reply(200, "text/xml").write(exchange.body().readAllBytes());
        server.serve(List.of(
                new Route("POST", "/open", Long.MAX_VALUE, IMPATIENT, echo),
                Route.post("/closed", echo),
                new Route("GET", "/endless", 0, IMPATIENT, exchange -> {
                    OutputStream out = exchange.reply(200, "text/xml");
                    try {
                        while (true) {
                            out.write(new byte[1024]);
                        }
                    } catch (IOException e) {
                        released.complete(e);
                        throw e;
                    }
                })));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void dropsAClientThatStopsReading() throws Exception {
        try (Socket socket = send("GET /endless", "")) {
            assertThat(released.get()).hasMessageContaining("stopped reading");
            assertThat(read(socket)).doesNotEndWith("0\r\n\r\n");
        }
    }

    @Test
    void refusesAClientThatStopsSending() throws IOException {
        try (Socket socket = send("POST /open", "Content-Length: 4000000\r\n")) {
            socket.getOutputStream().write(new byte[2_000_000]);
            assertThat(read(socket)).startsWith("HTTP/1.1 408");
        }
    }

    @Test
    void letsInThePagesOfAnAllowedOriginOnThatRouteAlone() throws IOException {
        String allowed = "Access-Control-Allow-Origin: " + PAGE;
        assertThat(from(PAGE, "OPTIONS /open"))
                .startsWith("HTTP/1.1 200")
                .contains(allowed, "Allow-Headers: soapaction");
        assertThat(from(PAGE, "POST /open")).startsWith("HTTP/1.1 200").contains(allowed);
        assertThat(from(PAGE, "GET /open")).startsWith("HTTP/1.1 405").contains(allowed);
        assertThat(List.of(from(PAGE, "POST /closed"), from(PAGE + ".org", "OPTIONS /open")))
                .allMatch(reply -> reply.startsWith("HTTP/1.1 403") && !reply.contains("Access-Control"));
    }

    private String from(String origin, String request) throws IOException {
        try (Socket socket =
                send(request, "Origin: " + origin + "\r\nAccess-Control-Request-Headers: soapaction\r\n")) {
            return read(socket);
        }
    }

    private Socket send(String request, String headers) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.getOutputStream()
                .write((request + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + headers + "\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    private static String read(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
