package org.lamina.benchmarks.backup;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.ChildJvm;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.peer.LaminaFolder;
import org.lamina.benchmarks.peer.LoadedPeers;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;
import org.lamina.server.cli.Main;
import org.lamina.store.file.Disk;

/**
 * Copies the whole of the data out and into an empty database, with Lamina's commands and with DuckDB's EXPORT and IMPORT
 * in turn. Lamina's times include starting its process, in a heap far smaller than the store.
 */
public final class BackupBenchmark {
    public static final String HEAP = "64m";

    private final SsbData data;
    private final LoadedPeers peers;
    private final Path scratch;
    private final PrintWriter progress;
    private final Timings backups = new Timings();
    private final Timings exports = new Timings();
    private final Timings restores = new Timings();
    private final Timings imports = new Timings();

    public BackupBenchmark(SsbData data, LoadedPeers peers, PrintWriter progress) {
        this.data = data;
        this.peers = peers;
        this.scratch = data.folder().resolve("backup");
        this.progress = progress;
    }

    public String run(int rounds) throws IOException, InterruptedException, SQLException {
        for (int round = 1; round <= rounds; round++) {
            progress.println("Round " + round + " of " + rounds);
            Folders.fresh(scratch);
            timeLamina();
            timeDuckDb();
        }
        progress.println("Comparing the copies");
        compareCopies();
        long full = Folders.size(backupFolder());
        long exported = Folders.size(scratch.resolve("export"));
        long daily = backUpOneMoreDay() - full;
        Folders.fresh(scratch);
        return new MarkdownTable("Whole database", "DuckDB (s)", "Lamina (s)", "Times as fast")
                        .row(
                                "Out: EXPORT DATABASE, backup --full",
                                seconds(exports),
                                seconds(backups),
                                seconds(exports) / seconds(backups))
                        .row(
                                "In: IMPORT DATABASE, restore",
                                seconds(imports),
                                seconds(restores),
                                seconds(imports) / seconds(restores))
                + "\n"
                + new MarkdownTable("Written", "MB", "Percent of the full backup")
                        .row("DuckDB's export", exported / 1e6, 100.0 * exported / full)
                        .row("The full backup", full / 1e6, 100)
                        .row("The backup after one more day", daily / 1e6, 100.0 * daily / full);
    }

    private void timeLamina() throws IOException, InterruptedException {
        backups.add(command(peers.lamina(), "backup", backupFolder().toString(), "--full"));
        restores.add(command(restored(), "restore", backupFolder().toString()));
    }

    private void timeDuckDb() throws SQLException, IOException {
        Path folder = scratch.resolve("export");
        try (DuckDb duckDb = peers.openDuckDb()) {
            Stopwatch watch = Stopwatch.createStarted();
            duckDb.execute("EXPORT DATABASE " + DuckDb.literal(folder.toString()) + " (FORMAT parquet)");
            exports.add(watch.elapsed());
        }
        // Not timed, though Lamina's syncs are: left unwritten, these files would slow what comes next.
        for (Path file : Folders.files(folder)) {
            Disk.REAL.sync(file);
        }
        try (DuckDb duckDb = imported()) {
            Stopwatch watch = Stopwatch.createStarted();
            duckDb.execute("IMPORT DATABASE " + DuckDb.literal(folder.toString()));
            duckDb.execute("CHECKPOINT");
            imports.add(watch.elapsed());
        }
    }

    private void compareCopies() throws IOException, InterruptedException, SQLException {
        restored().run("verify");
        String query = """
                SELECT d_year, c_region, s_region, p_mfgr, count(*), sum(lo_revenue), sum(lo_supplycost)
                FROM lineorder JOIN dates ON lo_orderdate = d_datekey JOIN customer ON lo_custkey = c_custkey
                  JOIN supplier ON lo_suppkey = s_suppkey JOIN part ON lo_partkey = p_partkey
                GROUP BY d_year, c_region, s_region, p_mfgr""";
        try (DuckDb duckDb = imported();
                ServerProcess server = restored().serve();
                Connection lamina = server.connect(false)) {
            Answer.of(lamina, query).requireSameAs(duckDb.ask(query), List.of(), "the restored store");
        }
    }

    /** Returns the size of both backups. */
    private long backUpOneMoreDay() throws IOException, InterruptedException {
        LocalDate day = Scale.LAST_ORDER_DAY.plusDays(1);
        restored()
                .run(
                        "load",
                        SsbTable.LINEORDER.tableName(),
                        data.orderLines(day, day).toString());
        command(restored(), "backup", backupFolder().toString());
        return Folders.size(backupFolder());
    }

    private Duration command(LaminaFolder store, String... arguments) throws IOException, InterruptedException {
        List<String> all = Stream.concat(
                        Stream.of(arguments), Stream.of("--data", store.path().toString()))
                .toList();
        Stopwatch watch = Stopwatch.createStarted();
        try (ChildJvm command = new ChildJvm(
                List.of("-Xmx" + HEAP, "-XX:+UseParallelGC"), Main.class, all, scratch.resolve("lamina.log"))) {
            command.awaitSuccess();
        }
        return watch.elapsed();
    }

    private Path backupFolder() {
        return scratch.resolve("backups");
    }

    private LaminaFolder restored() {
        return new LaminaFolder(scratch.resolve("restored"));
    }

    private DuckDb imported() throws SQLException {
        return new DuckDb(scratch.resolve("imported.duckdb"));
    }

    private static double seconds(Timings timings) {
        return timings.medianMillis() / 1e3;
    }
}
