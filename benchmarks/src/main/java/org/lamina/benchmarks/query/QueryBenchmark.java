package org.lamina.benchmarks.query;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.benchmarks.report.MarkdownTable;
import org.lamina.benchmarks.report.Timings;
import org.lamina.benchmarks.ssb.SsbQuery;

/** Puts the 13 queries to Lamina and DuckDB in turn, and compares every answer. */
public final class QueryBenchmark {
    private record QueryTimes(Timings duckDb, Timings facts, Timings aggregates) {
        QueryTimes() {
            this(new Timings(), new Timings(), new Timings());
        }
    }

    private final DuckDb duckDb;
    private final Connection facts;
    private final Connection aggregates;
    private final SplittableRandom random;
    private final PrintWriter progress;

    /** Lamina answers one connection from facts alone, and the other with its aggregates. */
    public QueryBenchmark(DuckDb duckDb, Connection facts, Connection aggregates, long seed, PrintWriter progress) {
        this.duckDb = duckDb;
        this.facts = facts;
        this.aggregates = aggregates;
        this.random = new SplittableRandom(seed);
        this.progress = progress;
    }

    public MarkdownTable run(int warmUpRounds, int rounds) throws SQLException {
        play("Warm-up", warmUpRounds);
        return table(play("Round", rounds));
    }

    private Map<SsbQuery, QueryTimes> play(String stage, int rounds) throws SQLException {
        Map<SsbQuery, QueryTimes> all = new EnumMap<>(SsbQuery.class);
        for (int round = 1; round <= rounds; round++) {
            progress.println(stage + " " + round + " of " + rounds);
            boolean laminaFirst = round % 2 == 0;
            for (SsbQuery query : SsbQuery.values()) {
                QueryTimes times = all.computeIfAbsent(query, _ -> new QueryTimes());
                askBoth(query, facts, laminaFirst, times.facts(), times.duckDb());
                askBoth(query, aggregates, laminaFirst, times.aggregates(), times.duckDb());
            }
        }
        return all;
    }

    /** Draws constants for this pair alone, so that neither side can gain from having just seen the text. */
    private void askBoth(SsbQuery query, Connection lamina, boolean laminaFirst, Timings ofLamina, Timings ofDuckDb)
            throws SQLException {
        String text = query.draw(random);
        Answer first = laminaFirst ? Answer.of(lamina, text) : duckDb.ask(text);
        Answer second = laminaFirst ? duckDb.ask(text) : Answer.of(lamina, text);
        Answer actual = laminaFirst ? first : second;
        Answer expected = laminaFirst ? second : first;
        actual.requireSameAs(expected, query.sortColumns(), text);
        ofLamina.add(actual.time());
        ofDuckDb.add(expected.time());
    }

    private static MarkdownTable table(Map<SsbQuery, QueryTimes> all) {
        MarkdownTable table = new MarkdownTable(
                "Query",
                "DuckDB (ms)",
                "Lamina, facts alone (ms)",
                "Times as fast",
                "Lamina, aggregates (ms)",
                "Times as fast");
        all.forEach((query, times) -> addRow(table, query.label(), List.of(times)));
        addRow(table, "Total", all.values());
        return table;
    }

    private static void addRow(MarkdownTable table, String label, Collection<QueryTimes> queries) {
        double peer = sumOfMedians(queries, QueryTimes::duckDb);
        double fromFacts = sumOfMedians(queries, QueryTimes::facts);
        double fromAggregates = sumOfMedians(queries, QueryTimes::aggregates);
        table.row(label, peer, fromFacts, peer / fromFacts, fromAggregates, peer / fromAggregates);
    }

    private static double sumOfMedians(Collection<QueryTimes> queries, Function<QueryTimes, Timings> side) {
        return queries.stream().map(side).mapToDouble(Timings::medianMillis).sum();
    }
}
