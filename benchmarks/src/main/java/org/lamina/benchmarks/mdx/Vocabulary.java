package org.lamina.benchmarks.mdx;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.UniqueNames;

/** The names that random queries on one cube may use. */
record Vocabulary(String cube, List<String> measures, List<Tree> trees) {
    /** Larger levels make queries slow without making them different. */
    private static final int MOST_MEMBERS_OF_A_LEVEL = 120;

    private static final String TIME = "1";
    private static final String MEASURES = "2";
    private static final String CALCULATED = "127";

    /** The small upper levels of a dimension's first hierarchy. */
    record Tree(String name, boolean isTime, List<Tier> tiers) {}

    record Tier(String name, List<String> members) {}

    static Vocabulary discover(XmlaClient server, String cube) throws IOException {
        Map<String, String> ofCube = Map.of("CUBE_NAME", cube);
        List<Map<String, String>> levels = server.discover("MDSCHEMA_LEVELS", ofCube);
        List<Tree> trees = new ArrayList<>();
        for (Map<String, String> dimension : server.discover("MDSCHEMA_DIMENSIONS", ofCube)) {
            String type = value(dimension, "DIMENSION_TYPE");
            String hierarchy = value(dimension, "DEFAULT_HIERARCHY");
            List<Tier> tiers = type.equals(MEASURES) ? List.of() : tiers(server, cube, hierarchy, levels);
            if (tiers.size() > 1) {
                trees.add(new Tree(hierarchy, type.equals(TIME), tiers));
            }
        }
        if (trees.size() < RandomQueries.TREES_PER_QUERY) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "The cube " + cube + " needs " + RandomQueries.TREES_PER_QUERY
                            + " dimensions with small levels, and has " + trees.size() + ".");
        }
        trees.sort(Comparator.comparing(Tree::name));
        List<Map<String, String>> stored = server.discover("MDSCHEMA_MEASURES", ofCube).stream()
                .filter(measure -> !value(measure, "MEASURE_AGGREGATOR").equals(CALCULATED))
                .toList();
        return new Vocabulary(UniqueNames.quote(cube), column(stored, "MEASURE_UNIQUE_NAME"), trees);
    }

    private static List<Tier> tiers(XmlaClient server, String cube, String hierarchy, List<Map<String, String>> levels)
            throws IOException {
        List<Map<String, String>> small = levels.stream()
                .filter(level -> value(level, "HIERARCHY_UNIQUE_NAME").equals(hierarchy))
                .sorted(Comparator.comparing(level -> Integer.valueOf(value(level, "LEVEL_NUMBER"))))
                .takeWhile(level -> Integer.parseInt(value(level, "LEVEL_CARDINALITY")) <= MOST_MEMBERS_OF_A_LEVEL)
                .toList();
        List<Tier> tiers = new ArrayList<>();
        for (Map<String, String> level : small) {
            String name = value(level, "LEVEL_UNIQUE_NAME");
            List<Map<String, String>> members =
                    server.discover("MDSCHEMA_MEMBERS", Map.of("CUBE_NAME", cube, "LEVEL_UNIQUE_NAME", name));
            tiers.add(new Tier(name, column(members, "MEMBER_UNIQUE_NAME")));
        }
        return tiers;
    }

    /** Sorted, so that a seed gives the same queries whichever server was asked. */
    private static List<String> column(List<Map<String, String>> rows, String name) {
        return rows.stream().map(row -> value(row, name)).sorted().toList();
    }

    private static String value(Map<String, String> row, String name) {
        return requireNonNull(row.get(name), name);
    }
}
