package org.lamina.benchmarks.daily;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.benchmarks.ssb.DateRows;
import org.lamina.benchmarks.ssb.SsbTable;

/** What both benchmarks time. */
final class DayLoad {
    private DayLoad() {}

    /** Loads a day and asks for its month's count and revenue. The answer's time covers both. */
    static Answer into(ServerProcess server, Connection connection, Path file, LocalDate day)
            throws SQLException, IOException {
        Stopwatch watch = Stopwatch.createStarted();
        server.load(SsbTable.LINEORDER.tableName(), file);
        Answer totals = Answer.of(
                connection,
                "SELECT count(*), sum(lo_revenue) FROM lineorder JOIN dates ON lo_orderdate = d_datekey"
                        + " WHERE d_yearmonthnum = " + DateRows.monthNumber(day));
        return new Answer(totals.rows(), totals.doubles(), watch.elapsed());
    }

    static void addRow(MarkdownTable table, String label, Timings times, double ratio) {
        table.row(label, times.medianMillis(), times.minimumMillis(), times.maximumMillis(), ratio);
    }
}
