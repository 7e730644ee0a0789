package org.lamina.benchmarks.peer;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Operation;

/** A running {@code lamina serve}. */
public final class ServerProcess implements AutoCloseable {
    private final ChildJvm process;
    private final URI url;

    ServerProcess(ChildJvm process) throws IOException, InterruptedException {
        this.process = process;
        this.url = URI.create(process.readLine().substring("Serving ".length()));
    }

    public URI url() {
        return url;
    }

    /** Uploads a file over the HTTP API and waits until its load has committed. */
    public void load(String table, Path file) throws IOException {
        try (Lamina api = new LaminaClient(url)) {
            api.run(Operation.Load.of(table, api.attach(file))).orThrow();
        }
    }

    /** Through the JDBC driver, over the socket. */
    public Connection connect(boolean aggregates) throws SQLException {
        return DriverManager.getConnection("jdbc:lamina://" + url.getAuthority() + "?aggregates=" + aggregates);
    }

    @Override
    public void close() {
        try (process) {
            process.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
