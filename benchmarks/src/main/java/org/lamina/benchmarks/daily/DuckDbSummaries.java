package org.lamina.benchmarks.daily;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.ssb.DateRows;
import org.lamina.benchmarks.ssb.SsbTable;
import org.lamina.benchmarks.ssb.Summary;

/** Keeps summary tables in DuckDB that hold what Lamina's aggregates do, the way a careful loader would. */
final class DuckDbSummaries {
    private static final List<String> TOTALS = List.of("revenue", "discounts", "profit", "lines");

    private final DuckDb duckDb;

    /** Builds the tables from the order lines that are there, in month order so that a day touches only their end. */
    DuckDbSummaries(DuckDb duckDb) throws SQLException {
        this.duckDb = duckDb;
        for (Summary summary : Summary.values()) {
            duckDb.execute("CREATE TABLE %s AS %s ORDER BY d_yearmonthnum"
                    .formatted(summary, totals(summary, joined("lineorder"))));
        }
        duckDb.execute("CHECKPOINT");
    }

    /** One transaction, which reads the file once and joins it once. Its commit syncs DuckDB's log. */
    void append(Path file, LocalDate day) throws SQLException {
        duckDb.execute("BEGIN");
        duckDb.execute("CREATE OR REPLACE TEMP TABLE arrived AS FROM " + DuckDb.csv(SsbTable.LINEORDER, List.of(file)));
        duckDb.execute("INSERT INTO lineorder FROM arrived");
        duckDb.execute(
                "CREATE OR REPLACE TEMP TABLE described AS SELECT %s, lo_revenue, lo_extendedprice, lo_supplycost FROM %s"
                        .formatted(
                                Stream.of(Summary.values())
                                        .flatMap(summary -> summary.columns().stream())
                                        .distinct()
                                        .collect(Collectors.joining(", ")),
                                joined("arrived")));
        for (Summary summary : Summary.values()) {
            duckDb.execute("""
                    MERGE INTO %s AS stored USING (%s) AS fresh ON stored.d_yearmonthnum = %d AND %s
                    WHEN MATCHED THEN UPDATE SET %s
                    WHEN NOT MATCHED THEN INSERT""".formatted(
                            summary,
                            totals(summary, "described"),
                            DateRows.monthNumber(day),
                            each(summary.columns(), "stored.%1$s = fresh.%1$s", " AND "),
                            each(TOTALS, "%1$s = stored.%1$s + fresh.%1$s", ", ")));
        }
        duckDb.execute("COMMIT");
    }

    /** Fails unless Lamina answers with each summary table's rows for the month of a day. */
    void requireSameAs(Connection lamina, LocalDate day) throws SQLException {
        String month = "d_yearmonthnum = " + DateRows.monthNumber(day);
        for (Summary summary : Summary.values()) {
            String query = totals(summary, joined("lineorder") + " WHERE " + month);
            Answer.of(lamina, query).requireSameAs(duckDb.ask("FROM " + summary + " WHERE " + month), List.of(), query);
        }
    }

    private static String totals(Summary summary, String rows) {
        return """
                SELECT %1$s, CAST(sum(lo_revenue) AS bigint) AS revenue,
                  CAST(sum(lo_extendedprice * lo_discount) AS bigint) AS discounts,
                  CAST(sum(lo_revenue - lo_supplycost) AS bigint) AS profit, count(*) AS lines
                FROM %2$s GROUP BY %1$s""".formatted(String.join(", ", summary.columns()), rows);
    }

    private static String joined(String orderLines) {
        return orderLines + " JOIN dates ON lo_orderdate = d_datekey JOIN customer ON lo_custkey = c_custkey"
                + " JOIN supplier ON lo_suppkey = s_suppkey JOIN part ON lo_partkey = p_partkey";
    }

    private static String each(List<String> columns, String pattern, String separator) {
        return columns.stream().map(pattern::formatted).collect(Collectors.joining(separator));
    }
}
