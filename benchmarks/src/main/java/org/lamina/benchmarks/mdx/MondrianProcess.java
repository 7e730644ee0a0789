package org.lamina.benchmarks.mdx;

import com.google.common.base.Stopwatch;
import com.google.common.io.Resources;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.peer.LoadedPeers;

/** A Mondrian on the benchmark's DuckDB file, started by a command that the user supplies. */
final class MondrianProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);

    private final Process process;
    private final Path log;
    private final XmlaClient client;
    private final Thread killAtExit = new Thread(this::kill);

    /** The command gets three more arguments: a port, a JDBC URL and a schema file. */
    MondrianProcess(List<String> command, LoadedPeers peers) throws IOException {
        Path schema = peers.folder().resolve("mondrian-schema.xml");
        Files.write(schema, Resources.toByteArray(Resources.getResource(MondrianProcess.class, "mondrian-schema.xml")));
        int port = freePort();
        List<String> whole = new ArrayList<>(command);
        whole.addAll(List.of(Integer.toString(port), "jdbc:duckdb:" + peers.duckDbFile(), schema.toString()));
        log = peers.folder().resolve("mondrian.log");
        client = MdxBenchmark.client(URI.create("http://127.0.0.1:" + port));
        process = new ProcessBuilder(whole)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(killAtExit);
    }

    /** Waits until the server answers. */
    XmlaClient connect() throws IOException, InterruptedException {
        Stopwatch watch = Stopwatch.createStarted();
        while (true) {
            try {
                flush();
                return client;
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
        client.get("/flush");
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
