package org.lamina.clients.api;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.databind.DatabindException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request and its reply. {@link HttpURLConnection} starts in a fraction of the time that the newer client takes. */
final class Call {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    /** How late a reply may be before the server counts as hung. */
    private static final Duration GRACE = Duration.ofMinutes(2);

    private static final String JSON = "application/json";
    private static final int CHUNK_BYTES = 64 << 10;

    private final URI server;
    private final HttpURLConnection connection;

    /** A step that fails only because of the connection. */
    @FunctionalInterface
    private interface Step<T> {
        T take() throws IOException;
    }

    Call(URI server, String path) {
        this.server = server;
        URI address = URI.create(server.toString().replaceFirst("(/api|/xmla)?/?$", "") + "/api" + path);
        try {
            connection = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        } catch (IOException e) {
            throw new IllegalArgumentException(e);
        }
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", JSON);
    }

    Call answeredWithin(Duration time) {
        connection.setReadTimeout(
                (int) Math.min(Integer.MAX_VALUE, time.plus(GRACE).toMillis()));
        return this;
    }

    Call post(Object message) {
        return talk(() -> {
            try (OutputStream body = startBody(JSON)) {
                Json.write(message, body);
            }
            return this;
        });
    }

    /** If the content cannot be read to its end, the request is broken off, so the server never takes a part for the whole. */
    Call upload(InputStream content) throws IOException {
        OutputStream body = talk(() -> startBody("text/csv"));
        byte[] chunk = new byte[CHUNK_BYTES];
        try {
            for (int count; (count = content.read(chunk)) >= 0; ) {
                int length = count;
                talk(() -> {
                    body.write(chunk, 0, length);
                    return this;
                });
            }
        } catch (IOException | RuntimeException e) {
            connection.disconnect();
            throw e;
        }
        return this;
    }

    <T> T read(Class<T> type) {
        return talk(() -> {
            try (InputStream reply = reply()) {
                return Json.read(reply, type);
            }
        });
    }

    void readTable(Rows rows) throws IOException {
        try (TableReader table = talk(() -> new TableReader(Json.parser(reply())))) {
            rows.header(talk(table::columns));
            for (Optional<List<@Nullable Object>> row = talk(table::next); row.isPresent(); row = talk(table::next)) {
                rows.row(row.get());
            }
            Optional<Problem> failure = talk(table::failure);
            if (failure.isPresent()) {
                throw new ApiException(failure.get(), null);
            }
            rows.end();
        }
    }

    /** In streaming mode the JDK never sends a request a second time on its own. */
    private OutputStream startBody(String type) throws IOException {
        connection.setDoOutput(true);
        connection.setChunkedStreamingMode(CHUNK_BYTES);
        connection.setRequestProperty("Content-Type", type);
        return connection.getOutputStream();
    }

    private InputStream reply() throws IOException {
        int status = connection.getResponseCode();
        if (!JSON.equals(connection.getContentType())) {
            throw notLamina("it answered with HTTP status " + status + " and no JSON", null);
        }
        if (status < HttpURLConnection.HTTP_MULT_CHOICE) {
            return connection.getInputStream();
        }
        try (InputStream error =
                Objects.requireNonNullElse(connection.getErrorStream(), InputStream.nullInputStream())) {
            throw new ApiException(Json.read(error, Problem.class), null);
        }
    }

    private <T> T talk(Step<T> step) {
        try {
            return step.take();
        } catch (DatabindException | JsonParseException e) {
            throw notLamina("its answer is not one of Lamina's", e);
        } catch (IOException e) {
            connection.disconnect();
            String why = e instanceof UnknownHostException ? "there is no such host" : e.getMessage();
            throw new ApiException(new Problem(Problem.UNREACHABLE, "No answer from " + server + ": " + why + "."), e);
        }
    }

    private ApiException notLamina(String why, @Nullable Exception cause) {
        connection.disconnect();
        return new ApiException(
                new Problem(Problem.UNREACHABLE, "There is no Lamina server at " + server + ": " + why + "."), cause);
    }
}
