package org.lamina.benchmarks.random;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random query that Lamina and DuckDB both get as it is.
 *
 * @param sortColumns the positions, from 0, of the columns that it sorts by
 */
record RandomSql(String text, List<Integer> sortColumns) {
    static RandomSql draw(Dice dice, RandomModel model) {
        return new Drawing(dice, model, new Formulas(dice, model.attributes)).query();
    }

    private record Drawing(Dice dice, RandomModel model, Formulas formulas) {
        RandomSql query() {
            if (dice.oneIn(10)) {
                return rows();
            }
            return model.aggregates.isEmpty() || dice.oneIn(2)
                    ? anyTotals()
                    : totalsThatFit(dice.oneOf(model.aggregates));
        }

        private RandomSql rows() {
            List<Formula> columns =
                    dice.times(1, 4, formulas::key).stream().distinct().toList();
            return select(dice.oneOf("", "DISTINCT "), columns, List.of(), dice.times(1, 3, formulas::condition), "");
        }

        private RandomSql anyTotals() {
            List<Formula> measures = dice.times(1, 4, () -> switch (dice.between(0, 5)) {
                case 0 -> Formula.constant("count(*)");
                case 1 -> Formula.over(dice.oneOf("min(%s)", "max(%s)"), formulas.key());
                case 2 ->
                    Formula.over(
                            "%s FILTER (WHERE %s)",
                            RandomMeasure.draw(dice, formulas).sql(), formulas.condition());
                default -> RandomMeasure.draw(dice, formulas).sql();
            });
            return totals(dice.times(0, 3, formulas::key), measures, dice.times(0, 3, formulas::condition));
        }

        /** Keeps to an aggregate's levels and the cube's measures, so that the aggregate can answer. */
        private RandomSql totalsThatFit(List<RandomDimension> aggregate) {
            List<Formula> levels = aggregate.stream()
                    .flatMap(dimension -> dimension.levels().stream())
                    .map(RandomDimension.Tier::key)
                    .toList();
            List<Formula> conditions = dice.some(0, 2, levels).stream()
                    .map(level -> formulas.comparison(level.attributes().get(0)))
                    .toList();
            return totals(
                    dice.some(0, 3, levels),
                    dice.some(1, 4, model.measures).stream()
                            .map(RandomMeasure::sql)
                            .toList(),
                    conditions);
        }

        private RandomSql totals(List<Formula> drawnKeys, List<Formula> measures, List<Formula> conditions) {
            List<Formula> keys = drawnKeys.stream().distinct().toList();
            String groups = keys.isEmpty()
                    ? ""
                    : "\nGROUP BY "
                            + dice.oneOf("%s", "%s", "%s", "%s", "ROLLUP (%s)", "CUBE (%s)")
                                    .formatted(list(keys, ", "));
            return select("", keys, measures, conditions, groups + (dice.oneIn(8) ? "\nHAVING count(*) > 2" : ""));
        }

        private RandomSql select(
                String distinct,
                List<Formula> keys,
                List<Formula> measures,
                List<Formula> conditions,
                String grouping) {
            List<Formula> columns =
                    Stream.concat(keys.stream(), measures.stream()).toList();
            // An inner join that nothing else uses still drops the facts that match no row.
            Stream<Formula> joined = Stream.of(columns, conditions, dice.times(0, 1, formulas::column))
                    .flatMap(List::stream);
            String text = "SELECT " + distinct + list(columns, ", ")
                    + "\nFROM " + RandomModel.from(joined, () -> dice.oneOf("LEFT", "LEFT", "INNER"))
                    + (conditions.isEmpty() ? "" : "\nWHERE " + list(conditions, " AND "))
                    + grouping;
            if (keys.isEmpty() || dice.oneIn(2)) {
                return new RandomSql(text, List.of());
            }
            List<Integer> sortColumns = dice.some(
                    keys.size(),
                    keys.size(),
                    IntStream.range(0, keys.size()).boxed().toList());
            String order = sortColumns.stream()
                    .map(column -> (column + 1) + dice.oneOf("", " DESC") + dice.oneOf(" NULLS FIRST", " NULLS LAST"))
                    .collect(Collectors.joining(", "));
            // Subtotals tie with the groups of NULL, and a limit could then keep either.
            boolean limited = !grouping.contains("ROLLUP") && !grouping.contains("CUBE") && dice.oneIn(3);
            return new RandomSql(
                    text + "\nORDER BY " + order + (limited ? " LIMIT 7 OFFSET " + dice.between(0, 2) : ""),
                    sortColumns);
        }

        private static String list(List<Formula> formulas, String separator) {
            return formulas.stream().map(Formula::inQuery).collect(Collectors.joining(separator));
        }
    }
}
