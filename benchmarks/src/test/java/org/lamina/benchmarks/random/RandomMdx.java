package org.lamina.benchmarks.random;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;

/** A random report, and SQL that gives its rows: the name of each member, then the cells. */
record RandomMdx(String text, String sql) {
    private static final String UNKNOWN = "Unknown";

    /** DuckDB supplies the members that the report names. */
    static RandomMdx draw(Dice dice, RandomModel model, DuckDb duckDb) throws SQLException {
        List<RandomDimension> choices =
                model.aggregates.isEmpty() || dice.oneIn(2) ? model.dimensions : dice.oneOf(model.aggregates);
        Drawing drawing = new Drawing(dice, model, duckDb);
        for (RandomDimension dimension : dice.some(1, 4, choices)) {
            if (drawing.sets.isEmpty() || dice.oneIn(2)) {
                drawing.putOnRows(dimension.upper(dice));
            } else {
                drawing.sliceBy(dimension.upper(dice));
            }
        }
        return drawing.report();
    }

    /** A member, and the condition for its facts. */
    private record Member(String mdx, String sql) {}

    private static final class Drawing {
        private final Dice dice;
        private final RandomModel model;
        private final DuckDb duckDb;
        private final List<String> sets = new ArrayList<>();
        private final List<String> slicers = new ArrayList<>();
        private final List<String> subselects = new ArrayList<>();
        private final List<String> columns = new ArrayList<>();
        private final List<String> groups = new ArrayList<>();
        private final List<String> conditions = new ArrayList<>(List.of("true"));
        private final List<Formula> used = new ArrayList<>();

        Drawing(Dice dice, RandomModel model, DuckDb duckDb) {
            this.dice = dice;
            this.model = model;
            this.duckDb = duckDb;
        }

        void putOnRows(RandomDimension dimension) throws SQLException {
            String level = "[" + dimension.name() + "].[" + dimension.lowest().name() + "]";
            List<Member> ancestors = dice.oneIn(3) ? members(dimension.upper(dice), 1) : List.of();
            if (ancestors.isEmpty()) {
                sets.add(level + ".Members");
                if (dice.oneIn(4)) {
                    restrict(subselects, members(dimension.upper(dice), 3));
                }
            } else {
                sets.add("Descendants(" + ancestors.get(0).mdx() + ", " + level + ")");
                conditions.add(ancestors.get(0).sql());
            }
            dimension.levels().forEach(tier -> groups.add(name(tier)));
            dimension.levels().forEach(tier -> used.add(tier.key()));
            columns.add(name(dimension.lowest()));
        }

        void sliceBy(RandomDimension dimension) throws SQLException {
            restrict(dice.oneIn(4) ? subselects : slicers, members(dimension, dice.between(1, 3)));
        }

        RandomMdx report() {
            // A row with facts is never empty. Averages come last, so that their last digits do not decide the order.
            List<String> measures = new ArrayList<>(List.of("[Measures].[Facts]"));
            columns.add("count(*)");
            dice.some(1, 4, model.measures).stream()
                    .sorted(Comparator.comparing(measure -> measure.kind().equals("avg")))
                    .forEach(measure -> {
                        measures.add("[Measures].[M" + model.measures.indexOf(measure) + "]");
                        columns.add(measure.sql().inQuery());
                        used.add(measure.sql());
                    });
            String cube = "[Things]";
            for (String set : subselects) {
                cube = "(SELECT " + set + " ON 0 FROM " + cube + ")";
            }
            return new RandomMdx(
                    "SELECT {" + String.join(", ", measures) + "} ON 0, NON EMPTY " + String.join(" * ", sets)
                            + " ON 1 FROM " + cube + (slicers.isEmpty() ? "" : " WHERE " + String.join(" * ", slicers)),
                    "SELECT " + String.join(", ", columns) + " FROM " + RandomModel.from(used.stream(), () -> "LEFT")
                            + " WHERE " + String.join(" AND ", conditions) + " GROUP BY " + String.join(", ", groups));
        }

        private void restrict(List<String> clause, List<Member> members) {
            if (!members.isEmpty()) {
                clause.add(members.stream().map(Member::mdx).collect(Collectors.joining(", ", "{", "}")));
                conditions.add(members.stream().map(Member::sql).collect(Collectors.joining(" OR ", "(", ")")));
            }
        }

        /** Some members of the lowest level that have facts. */
        private List<Member> members(RandomDimension dimension, int count) throws SQLException {
            List<String> names = dimension.levels().stream().map(Drawing::name).toList();
            List<Formula> keys =
                    dimension.levels().stream().map(RandomDimension.Tier::key).toList();
            used.addAll(keys);
            Answer paths = duckDb.ask("SELECT DISTINCT " + String.join(", ", names) + " FROM "
                    + RandomModel.from(keys.stream(), () -> "LEFT"));
            List<Member> members = new ArrayList<>();
            for (List<String> path : dice.some(count, count, paths.sorted())) {
                StringBuilder mdx = new StringBuilder("[" + dimension.name() + "]");
                StringJoiner sql = new StringJoiner(" AND ");
                for (int depth = 0; depth < path.size(); depth++) {
                    String unquoted =
                            path.get(depth).substring(1, path.get(depth).length() - 1);
                    mdx.append(".[" + unquoted.replace("]", "]]") + "]");
                    sql.add(names.get(depth) + " = " + DuckDb.literal(unquoted));
                }
                members.add(new Member(mdx.toString(), sql.toString()));
            }
            return members;
        }

        private static String name(RandomDimension.Tier tier) {
            return "coalesce(" + tier.memberName() + ", '" + UNKNOWN + "')";
        }
    }
}
