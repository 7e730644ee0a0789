package org.lamina.benchmarks.daily;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.benchmarks.ssb.DateRows;
import org.lamina.benchmarks.ssb.Scale;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.Summary;

/** Adds the days after the last one to Lamina and to DuckDB in turn, each with its summaries and synced to disk. */
public final class DailyBenchmark {
    private final SsbData data;
    private final DuckDb duckDb;
    private final ServerProcess server;
    private final PrintWriter progress;

    public DailyBenchmark(SsbData data, DuckDb duckDb, ServerProcess server, PrintWriter progress) {
        this.data = data;
        this.duckDb = duckDb;
        this.server = server;
        this.progress = progress;
    }

    public MarkdownTable run(int warmUpDays, int days) throws SQLException, IOException {
        progress.println("Building DuckDB's summary tables");
        DuckDbSummaries summaries = new DuckDbSummaries(duckDb);
        Timings ofLamina = new Timings();
        Timings ofDuckDb = new Timings();
        try (Connection lamina = server.connect(true)) {
            for (int count = 1; count <= warmUpDays + days; count++) {
                progress.println("Day " + count + " of " + (warmUpDays + days));
                LocalDate day = Scale.LAST_ORDER_DAY.plusDays(count);
                Path file = data.orderLines(day, day);
                Answer actual = DayLoad.into(server, lamina, file, day);
                Stopwatch watch = Stopwatch.createStarted();
                summaries.append(file, day);
                Answer expected = duckDb.ask("SELECT sum(lines), sum(revenue) FROM " + Summary.CATEGORIES
                        + " WHERE d_yearmonthnum = " + DateRows.monthNumber(day));
                if (count > warmUpDays) {
                    ofDuckDb.add(watch.elapsed());
                    ofLamina.add(actual.time());
                }
                actual.requireSameAs(expected, List.of(), "the month of " + day);
            }
            summaries.requireSameAs(lamina, Scale.LAST_ORDER_DAY.plusDays(warmUpDays + days));
        }
        MarkdownTable table =
                new MarkdownTable("One more day", "Median (ms)", "Fastest (ms)", "Slowest (ms)", "Times as fast");
        DayLoad.addRow(table, "DuckDB", ofDuckDb, 1);
        DayLoad.addRow(table, "Lamina", ofLamina, ofDuckDb.medianMillis() / ofLamina.medianMillis());
        return table;
    }
}
