package org.lamina.clients.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.io.Closer;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.Reply;
import org.lamina.clients.jdbc.wire.Request;
import org.lamina.clients.jdbc.wire.Wire;

/**
 * Posts requests on sockets that stay open, and reads each reply on the caller's thread. Threads that ask at once get a
 * socket each.
 */
final class Transport {
    private static final int CONNECT_SECONDS = 20;
    private static final int SHOWN_OF_A_REFUSAL = 500;

    private final Address address;
    private final Deque<DefaultBHttpClientConnection> idle = new ConcurrentLinkedDeque<>();

    /** Lets another thread end the calls that are made with it. The server stops a query whose socket closes. */
    static final class Line {
        private volatile boolean cut;
        private volatile @Nullable DefaultBHttpClientConnection socket;

        void cut() {
            cut = true;
            DefaultBHttpClientConnection inUse = socket;
            if (inUse != null) {
                inUse.close(CloseMode.IMMEDIATE);
            }
        }

        void check() throws SQLException {
            if (cut) {
                throw Failures.cancelled();
            }
        }
    }

    Transport(Address address) {
        this.address = address;
    }

    /** Waits at most the given time for each packet of the reply, or without end if it is 0. */
    Reply call(Request request, Line line, int timeoutMillis) throws SQLException {
        request.role = address.role;
        request.aggregates = address.aggregates;
        byte[] body = request.encode();
        while (true) {
            DefaultBHttpClientConnection kept = idle.pollFirst();
            DefaultBHttpClientConnection socket = kept != null ? kept : connect(timeoutMillis);
            line.socket = socket;
            Reply reply = null;
            try {
                line.check();
                socket.setSocketTimeout(Timeout.ofMilliseconds(timeoutMillis));
                reply = exchange(socket, body);
            } catch (IOException | HttpException e) {
                line.check();
                // A socket that lay idle may have been closed by the server. No request changes anything, so ask again.
                if (kept == null || e instanceof SocketTimeoutException) {
                    throw Failures.of(
                            Failures.CONNECTION_LOST,
                            "No answer from Lamina at " + address.authority() + ": " + e.getMessage(),
                            e);
                }
            } finally {
                line.socket = null;
                if (reply == null) {
                    socket.close(CloseMode.IMMEDIATE);
                }
            }
            if (reply != null) {
                idle.addFirst(socket);
                if (!reply.state.isEmpty()) {
                    throw Failures.of(reply.state, reply.message);
                }
                return reply;
            }
        }
    }

    void close() {
        for (DefaultBHttpClientConnection socket = idle.poll(); socket != null; socket = idle.poll()) {
            socket.close(CloseMode.GRACEFUL);
        }
    }

    private DefaultBHttpClientConnection connect(int timeoutMillis) throws SQLException {
        DefaultBHttpClientConnection connection = new DefaultBHttpClientConnection(Http1Config.DEFAULT);
        Socket socket = new Socket();
        try {
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.connect(
                    new InetSocketAddress(address.host, address.port),
                    timeoutMillis > 0 ? timeoutMillis : CONNECT_SECONDS * 1000);
            connection.bind(socket);
            return connection;
        } catch (IOException e) {
            Closer.closeQuietly(socket);
            throw Failures.of(
                    Failures.CANNOT_CONNECT,
                    "Cannot reach Lamina at " + address.authority() + " (" + e.getMessage()
                            + "). Is 'lamina serve' running?",
                    e);
        }
    }

    private Reply exchange(DefaultBHttpClientConnection socket, byte[] body) throws IOException, HttpException {
        ClassicHttpRequest post = new BasicClassicHttpRequest("POST", Wire.PATH);
        post.addHeader(HttpHeaders.HOST, address.authority());
        post.addHeader(HttpHeaders.CONTENT_TYPE, Wire.CONTENT_TYPE);
        post.addHeader(HttpHeaders.CONTENT_LENGTH, body.length);
        post.setEntity(new ByteArrayEntity(body, null));
        socket.sendRequestHeader(post);
        socket.sendRequestEntity(post);
        socket.flush();
        ClassicHttpResponse response = socket.receiveResponseHeader();
        if (response == null) {
            throw new IOException("the connection was closed");
        }
        socket.receiveResponseEntity(response);
        HttpEntity entity = response.getEntity();
        if (response.getCode() != HttpStatus.SC_OK
                || entity == null
                || !Wire.CONTENT_TYPE.equals(entity.getContentType())) {
            throw new IOException("HTTP status " + response.getCode() + " "
                    + (entity == null ? "" : EntityUtils.toString(entity, UTF_8, SHOWN_OF_A_REFUSAL)));
        }
        return Reply.decode(EntityUtils.toByteArray(entity));
    }
}
