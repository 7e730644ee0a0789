package org.lamina.clients.api;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A server, reached over its HTTP API. Whatever the server refuses or fails to answer is an {@link ApiException}. */
public final class LaminaClient implements Lamina {
    private final URI server;

    /** Takes an address such as {@code http://127.0.0.1:8080}. Nothing is sent until a method is called. */
    public LaminaClient(URI server) {
        if (!List.of("http", "https").contains(String.valueOf(server.getScheme()))
                || server.getHost() == null
                || server.getPort() > 0xffff
                || server.getRawQuery() != null
                || server.getRawFragment() != null) {
            throw new IllegalArgumentException(
                    "'" + server + "' is not a server's address, such as http://127.0.0.1:8080.");
        }
        this.server = server;
    }

    @Override
    public String attach(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return upload(file.toString(), content);
        }
    }

    /** As {@link #attach}, for CSV that is in no file. The name is what messages call it. */
    public String upload(String name, InputStream csv) throws IOException {
        Call call = new Call(server, "/uploads?name=" + URLEncoder.encode(name, StandardCharsets.UTF_8));
        return call.upload(csv).read(Replies.Uploaded.class).file();
    }

    @Override
    public RunStatus submit(Operation operation, Duration lockWait, Duration patience) {
        Call call = new Call(server, "/runs?lockWait=" + seconds(lockWait) + "&wait=" + seconds(patience));
        return call.answeredWithin(patience).post(operation).read(RunStatus.class);
    }

    @Override
    public RunStatus poll(long run, Duration patience) {
        return new Call(server, "/runs/" + run + "?wait=" + seconds(patience))
                .answeredWithin(patience)
                .read(RunStatus.class);
    }

    @Override
    public boolean cancel(long run) {
        Call call = new Call(server, "/runs/" + run + "/cancel");
        return call.answeredWithin(Duration.ZERO)
                .post(Map.of())
                .read(Replies.Cancelled.class)
                .cancelled();
    }

    @Override
    public void ask(Query query, Rows rows) throws IOException {
        new Call(server, "/query").post(query).readTable(rows);
    }

    @Override
    public void list(Listing listing, Rows rows) throws IOException {
        new Call(server, "/" + listing).readTable(rows);
    }

    @Override
    public void listBackups(String folder, Rows rows) throws IOException {
        new Call(server, "/backups?folder=" + URLEncoder.encode(folder, StandardCharsets.UTF_8)).readTable(rows);
    }

    /** Idle connections belong to the JDK, which closes them by itself. */
    @Override
    public void close() {}

    private static String seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3).toPlainString();
    }
}
