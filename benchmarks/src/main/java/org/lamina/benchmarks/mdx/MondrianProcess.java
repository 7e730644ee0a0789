package org.lamina.benchmarks.mdx;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.lamina.benchmarks.BenchmarkFailure;

/** A Mondrian on a DuckDB file, started by a command that the user supplies. */
public final class MondrianProcess implements AutoCloseable {
    public static final String COMMAND_HELP =
            "A command that, given PORT JDBC_URL SCHEMA_FILE, serves Mondrian at /xmla and empties its cache of cells at /flush.";

    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;
    private final URI url;
    private final Thread killAtExit = new Thread(this::kill);

    /** The command gets three more arguments: a port, a JDBC URL and a schema file. */
    public MondrianProcess(List<String> command, Path duckDbFile, Path schema) throws IOException {
        int port = freePort();
        List<String> whole = new ArrayList<>(command);
        whole.addAll(List.of(Integer.toString(port), "jdbc:duckdb:" + duckDbFile, schema.toString()));
        log = schema.resolveSibling("mondrian.log");
        url = URI.create("http://127.0.0.1:" + port);
        process = new ProcessBuilder(whole)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(killAtExit);
    }

    /** Waits until the server answers, and gives its address. */
    public URI awaitStart() throws IOException, InterruptedException {
        Stopwatch watch = Stopwatch.createStarted();
        while (true) {
            try {
                flush();
                return url;
            } catch (IOException notYet) {
                if (process.waitFor(500, TimeUnit.MILLISECONDS)
                        || watch.elapsed().compareTo(START_LIMIT) > 0) {
                    throw new BenchmarkFailure("Mondrian did not start (" + notYet + "):\n" + Files.readString(log));
                }
            }
        }
    }

    /** Empties the cache of cells. Members stay, as they do in Lamina. */
    void flush() throws IOException {
        URLConnection connection = url.resolve("/flush").toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(Math.toIntExact(START_LIMIT.toMillis()));
        connection.getInputStream().close();
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    private void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
