package org.lamina.benchmarks.peer;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;

/** A folder in which Lamina and DuckDB each hold the whole of the benchmark's data. */
public record LoadedPeers(Path folder) {
    /** Loads both. With {@code reuse}, one that an earlier run finished loading is kept, with its load time. */
    public static LoadedPeers of(SsbData data, boolean reuse, PrintWriter progress)
            throws IOException, InterruptedException, SQLException {
        progress.println("Generating data in " + data.folder());
        data.generate();
        LoadedPeers peers = new LoadedPeers(data.folder().resolve("loaded"));
        if (!reuse || !Files.exists(peers.timeFile("lamina"))) {
            progress.println("Loading Lamina");
            Stopwatch watch = peers.startAfresh("lamina");
            peers.lamina().load(data, data.modelFile(), data.files(SsbTable.LINEORDER));
            Files.writeString(peers.timeFile("lamina"), watch.elapsed().toString());
        }
        if (!reuse || !Files.exists(peers.timeFile("duckdb"))) {
            progress.println("Loading DuckDB");
            Stopwatch watch = peers.startAfresh("duckdb");
            try (DuckDb duckDb = peers.openDuckDb()) {
                duckDb.load(data);
            }
            Files.writeString(peers.timeFile("duckdb"), watch.elapsed().toString());
        }
        return peers;
    }

    public LoadedPeers copyTo(Path other) throws IOException {
        Folders.copy(folder, Folders.fresh(other));
        return new LoadedPeers(other);
    }

    public LaminaFolder lamina() {
        return new LaminaFolder(folder.resolve("lamina").resolve("data"));
    }

    public DuckDb openDuckDb() throws SQLException {
        return new DuckDb(duckDbFile());
    }

    public Path duckDbFile() {
        return folder.resolve("duckdb").resolve("ssb.duckdb");
    }

    /** What loading cost each. */
    public MarkdownTable costs() throws IOException {
        return new MarkdownTable("Loading from CSV", "Time (s)", "On disk (MB)")
                .row("DuckDB: insert and checkpoint", seconds("duckdb"), megabytes("duckdb"))
                .row("Lamina: load and merge, with indexes and aggregates", seconds("lamina"), megabytes("lamina"));
    }

    private Stopwatch startAfresh(String peer) throws IOException {
        Files.deleteIfExists(timeFile(peer));
        Folders.fresh(folder.resolve(peer));
        return Stopwatch.createStarted();
    }

    private double seconds(String peer) throws IOException {
        return Duration.parse(Files.readString(timeFile(peer))).toMillis() / 1e3;
    }

    private double megabytes(String peer) throws IOException {
        return Folders.size(folder.resolve(peer)) / 1e6;
    }

    private Path timeFile(String peer) {
        return folder.resolve(peer + "-load-time");
    }
}
