package org.lamina.benchmarks.daily;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.peer.LaminaFolder;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.benchmarks.ssb.DateRows;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbModel;
import org.lamina.benchmarks.ssb.SsbTable;

/**
 * Compares what a day costs in a young table and in an old one, when every row's key has to be looked for. Two servers
 * take turns, so that both days meet the same state of the machine.
 */
public final class KeyedBenchmark {
    private static final int EARLY_DAY = 30;
    private static final int LATE_DAY = 2_400;

    /** The days before the one in question that each server loads. All but the last few only warm it up. */
    private static final int DAYS_BEFORE = 27;

    /** The days on either side that are timed too, since a single load says little. */
    private static final int TIMED_EITHER_SIDE = 5;

    private final SsbData data;
    private final boolean reuse;
    private final PrintWriter progress;

    public KeyedBenchmark(SsbData data, boolean reuse, PrintWriter progress) {
        this.data = data;
        this.reuse = reuse;
        this.progress = progress;
    }

    public MarkdownTable run() throws IOException, InterruptedException, SQLException {
        progress.println("Generating data in " + data.folder());
        data.generate();
        LaminaFolder young = holdingDaysBefore(EARLY_DAY - DAYS_BEFORE);
        LaminaFolder old = holdingDaysBefore(LATE_DAY - DAYS_BEFORE);
        Timings early = new Timings();
        Timings late = new Timings();
        try (DuckDb duckDb = DuckDb.inMemory();
                ServerProcess youngServer = young.serve();
                ServerProcess oldServer = old.serve()) {
            for (int offset = -DAYS_BEFORE; offset <= TIMED_EITHER_SIDE; offset++) {
                progress.println("Days " + (EARLY_DAY + offset) + " and " + (LATE_DAY + offset));
                Duration earlyTime = load(youngServer, day(EARLY_DAY + offset), duckDb);
                Duration lateTime = load(oldServer, day(LATE_DAY + offset), duckDb);
                if (offset >= -TIMED_EITHER_SIDE) {
                    early.add(earlyTime);
                    late.add(lateTime);
                }
            }
        }
        MarkdownTable table =
                new MarkdownTable("Upsert of one day", "Median (ms)", "Fastest (ms)", "Slowest (ms)", "Relative cost");
        DayLoad.addRow(table, label(EARLY_DAY), early, 1);
        DayLoad.addRow(table, label(LATE_DAY), late, late.medianMillis() / early.medianMillis());
        return table;
    }

    private Duration load(ServerProcess server, LocalDate day, DuckDb duckDb) throws IOException, SQLException {
        try (Connection connection = server.connect(true)) {
            Answer actual = DayLoad.into(server, connection, data.orderLines(day, day), day);
            Path month = data.files(SsbTable.LINEORDER).get(monthsBefore(day));
            String query = "SELECT count(*), sum(lo_revenue) FROM %s WHERE lo_orderdate <= %d"
                    .formatted(DuckDb.csv(SsbTable.LINEORDER, List.of(month)), DateRows.key(day));
            actual.requireSameAs(duckDb.ask(query), List.of(), query);
            return actual.time();
        }
    }

    /** Returns a copy, so that the next run can start from the same store. */
    private LaminaFolder holdingDaysBefore(int number) throws IOException, InterruptedException {
        Path folder = data.folder().resolve("keyed-" + number);
        Path loaded = folder.resolve("loaded");
        if (!reuse || !Files.exists(loaded)) {
            progress.println("Loading the days before day " + number);
            LocalDate last = day(number - 1);
            List<Path> files = new ArrayList<>(data.files(SsbTable.LINEORDER).subList(0, monthsBefore(last)));
            files.add(data.orderLines(last.withDayOfMonth(1), last));
            Path model = Files.writeString(Folders.fresh(folder).resolve("model.yaml"), SsbModel.yaml(true));
            LaminaFolder loading = new LaminaFolder(folder.resolve("loading"));
            loading.load(data, model, files);
            Files.move(loading.path(), loaded);
        }
        Path copy = Folders.fresh(folder.resolve("copy"));
        Folders.copy(loaded, copy);
        return new LaminaFolder(copy);
    }

    private static LocalDate day(int number) {
        return Scale.FIRST_DAY.plusDays(number - 1);
    }

    private static int monthsBefore(LocalDate day) {
        return (int) ChronoUnit.MONTHS.between(Scale.FIRST_DAY, day);
    }

    private static String label(int day) {
        return String.format(Locale.ROOT, "Days %,d to %,d", day - TIMED_EITHER_SIDE, day + TIMED_EITHER_SIDE);
    }
}
