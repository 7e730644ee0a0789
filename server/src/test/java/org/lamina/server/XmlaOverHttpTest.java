package org.lamina.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class XmlaOverHttpTest {
    private static final String CAPABILITIES = "X-Transport-Caps-Negotiation-Flags";
    private static final String LARGE = "SELECT [Date].Members * [Product].Members ON 0 FROM Sales";

    private static LaminaServer server;
    private static HttpClient http;

    @BeforeAll
    static void serve(@TempDir Path folder) {
        Shop shop = new Shop(folder);
        shop.run("deploy", shop.model().toString()).ok();
        shop.run("process").ok();
        shop.run("load", "sale", shop.sales("sales.csv", "2024-01-15,1,10.25", "2034-01-15,2,5"))
                .ok();
        server = LaminaServer.start(shop.data(), 0);
        http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    @AfterAll
    static void stop() {
        http.close();
        server.close();
    }

    @Test
    void takesWhatAdomdSends() throws Exception {
        HttpResponse<byte[]> reply =
                send(post("\uFEFF" + executing("", "SELECT FROM\r\nSales")).expectContinue(true));
        assertThat(text(reply)).startsWith("<?xml").contains(">15.25<");
        assertThat(reply.headers().firstValue(CAPABILITIES)).contains("0,0,0,0,0");
    }

    @Test
    void compressesForAClientThatAsks() throws Exception {
        for (String mdx : new String[] {LARGE, "SELECT FROM Nowhere"}) {
            HttpRequest.Builder request = post(executing("", mdx));
            byte[] plain =
                    send(request.copy().header("Accept-Encoding", "gzip;q=0")).body();
            HttpResponse<byte[]> packed = send(request.header("Accept-Encoding", "deflate, GZIP"));
            assertThat(packed.headers().firstValue("Content-Encoding")).contains("gzip");
            assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.body())))
                    .hasBinaryContent(plain);
        }
    }

    @Test
    void refusesWithAFaultThatClientsRead() throws Exception {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(head(1L << 30).getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 200")
                    .contains(CAPABILITIES, "<faultstring>The request is larger than the limit of 16 MiB.");
        }
        HttpResponse<byte[]> wrongMethod = send(post("").GET());
        assertThat(wrongMethod.statusCode()).isEqualTo(405);
        assertThat(wrongMethod.headers().firstValue(CAPABILITIES)).isPresent();
    }

    @Test
    void cancelsTheQueryOfAClientThatLeaves() throws Exception {
        String begun = text(send(post(executing("<BeginSession/>", ""))));
        String session = "<Session SessionId='" + begun.replaceFirst(".*SessionId=\"([^\"]*)\".*", "$1") + "'/>";
        byte[] endless = executing(session, """
                        WITH MEMBER Measures.Slow AS Sum([Date].[Day].Members AS A, Sum([Date].[Day].Members AS B,
                          Sum([Date].[Day].Members, Len(A.Current.Name || B.Current.Name || [Date].CurrentMember.Name))))
                        SELECT Measures.Slow ON 0 FROM Sales""").getBytes(UTF_8);
        try (Socket socket = connect()) {
            socket.getOutputStream().write(head(endless.length).getBytes(UTF_8));
            socket.getOutputStream().write(endless);
            awaitRunning(true);
            Thread.sleep(Duration.ofMillis(200));
            assertThat(isRunning()).isTrue();
        }
        awaitRunning(false);
    }

    private static void awaitRunning(boolean running) throws Exception {
        while (isRunning() != running) {
            Thread.sleep(Duration.ofMillis(10));
        }
    }

    private static boolean isRunning() throws Exception {
        return text(send(post(executing("", "SELECT SESSION_STATUS FROM $system.DISCOVER_SESSIONS"))))
                .contains("<SESSION_STATUS>1<");
    }

    private static String executing(String header, String statement) {
        return "<Envelope xmlns='http://schemas.xmlsoap.org/soap/envelope/'><Header>" + header
                + "</Header><Body><Execute xmlns='urn:schemas-microsoft-com:xml-analysis'><Command><Statement>"
                + statement + "</Statement></Command></Execute></Body></Envelope>";
    }

    private static String head(long length) {
        return "POST /xmla HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/xml\r\nContent-Length: " + length
                + "\r\n\r\n";
    }

    private static Socket connect() throws IOException {
        return new Socket(InetAddress.getLoopbackAddress(), server.url().getPort());
    }

    private static HttpRequest.Builder post(String envelope) {
        return HttpRequest.newBuilder(server.url().resolve("/xmla"))
                .header("Content-Type", "text/xml")
                .POST(HttpRequest.BodyPublishers.ofString(envelope));
    }

    private static HttpResponse<byte[]> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    private static String text(HttpResponse<byte[]> reply) {
        return new String(reply.body(), UTF_8);
    }
}
