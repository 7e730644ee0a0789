package org.lamina.sql.run;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lamina.engine.Engine;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.QueryContext;
import org.lamina.engine.query.ScanReport;
import org.lamina.model.expression.Expressions;

/** Says why an aggregation reads facts, by asking the engine what it would read for each part of it alone. */
record Misfits(Engine engine, QueryContext context) {
    /** One thing that an aggregation needs of an aggregate, and the query that needs nothing else. */
    record Need(String name, CubeQuery query) {}

    /** Empty if no facts are read. */
    Optional<String> of(CubeQuery query, ScanReport report, boolean declared, List<Need> needs) {
        if (factSegments(report) == 0) {
            return Optional.empty();
        }
        if (!context.useAggregates() || !declared) {
            return Optional.of(
                    context.useAggregates() ? "none is declared for " + query.table() : "they are turned off");
        }
        int without = factSegments(
                engine.explain(new CubeQuery(query.table(), Expressions.TRUE, List.of(), List.of()), context));
        List<String> unmet = needs.stream()
                .filter(need -> factSegments(engine.explain(need.query(), context)) > without)
                .map(Need::name)
                .toList();
        if (!unmet.isEmpty()) {
            return Optional.of("none can " + String.join(" or ", unmet));
        }
        return Optional.of(
                factSegments(report) <= without
                        ? "none is up to date for " + without + " of the segments; the next load rebuilds them"
                        : "none can at once " + needs.stream().map(Need::name).collect(Collectors.joining(" and ")));
    }

    private static int factSegments(ScanReport report) {
        return report.reads().stream()
                .filter(read -> read.aggregate().isEmpty())
                .mapToInt(ScanReport.Read::segments)
                .sum();
    }
}
