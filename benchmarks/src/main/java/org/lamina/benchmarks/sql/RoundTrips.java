package org.lamina.benchmarks.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;

/** A small aggregate query, with other constants each time. */
public final class RoundTrips {
    private static final int WARM_UP_FACTOR = 4;

    private final Connection lamina;
    private final SplittableRandom random;

    public RoundTrips(Connection lamina, long seed) {
        this.lamina = lamina;
        this.random = new SplittableRandom(seed);
    }

    /** Call it first, on a server that took so long to start. */
    public MarkdownTable afterStart(Duration start) throws SQLException {
        return new MarkdownTable("After start-up", "Time (ms)")
                .row("From starting the JVM to a connection", start.toNanos() / 1e6)
                .row("The first query", Answer.of(lamina, draw()).time().toNanos() / 1e6)
                .row("The next", Answer.of(lamina, draw()).time().toNanos() / 1e6);
    }

    public MarkdownTable warm(DuckDb duckDb, int rounds) throws SQLException {
        Timings ofLamina = new Timings();
        Timings ofDuckDb = new Timings();
        for (int round = -WARM_UP_FACTOR * rounds; round < rounds; round++) {
            String query = draw();
            Answer actual = Answer.of(lamina, query);
            Answer expected = duckDb.ask(query);
            actual.requireSameAs(expected, List.of(0), query);
            if (round >= 0) {
                ofLamina.add(actual.time());
                ofDuckDb.add(expected.time());
            }
        }
        return new MarkdownTable("A small aggregate query, warm", "Time (ms)")
                .row("DuckDB in process", ofDuckDb.medianMillis())
                .row("Lamina over JDBC", ofLamina.medianMillis())
                .row("The goal: twice DuckDB's time and 2 ms", 2 * ofDuckDb.medianMillis() + 2);
    }

    /** No aggregate has the ship mode, so both sides read a month's facts. */
    private String draw() {
        return "SELECT lo_shipmode, sum(lo_revenue), count(*) FROM lineorder JOIN dates ON lo_orderdate = d_datekey WHERE d_yearmonthnum = "
                + (random.nextInt(1992, 1998) * 100 + random.nextInt(1, 13)) + " AND lo_quantity < "
                + random.nextInt(10, 50) + " GROUP BY 1 ORDER BY 1";
    }
}
