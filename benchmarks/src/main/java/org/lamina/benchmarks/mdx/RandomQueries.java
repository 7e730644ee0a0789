package org.lamina.benchmarks.mdx;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import org.lamina.benchmarks.mdx.Vocabulary.Tree;

/** Draws whole queries: calculated members and sets, up to three hierarchies on the axes, and a slicer on a fourth. */
final class RandomQueries {
    static final int TREES_PER_QUERY = 4;

    private static final int DEEPEST = 3;

    private final SplittableRandom random;
    private final Vocabulary vocabulary;
    private final List<Tree> trees;
    private final RandomExpressions expressions;
    private final StringBuilder definitions = new StringBuilder();
    private final int depth;

    /** Mondrian drops non-empty tuples when a query has calculated members, so such queries keep their empty ones. */
    private final boolean calculated;

    private RandomQueries(Vocabulary vocabulary, long seed) {
        this.vocabulary = vocabulary;
        random = new SplittableRandom(seed);
        List<Tree> shuffled = new ArrayList<>(vocabulary.trees());
        Collections.shuffle(shuffled, new Random(random.nextLong()));
        // Time functions are a large part of MDX, and a cube has few time dimensions among many.
        if (random.nextBoolean()) {
            shuffled.sort(Comparator.comparing(tree -> !tree.isTime()));
            Collections.swap(shuffled, 0, random.nextInt(TREES_PER_QUERY));
        }
        trees = shuffled.subList(0, TREES_PER_QUERY);
        expressions = new RandomExpressions(random, trees.subList(0, TREES_PER_QUERY - 1), vocabulary.measures());
        calculated = !oneIn(3);
        depth = random.nextInt(1, DEEPEST + 1);
    }

    static String draw(Vocabulary vocabulary, long seed) {
        return new RandomQueries(vocabulary, seed).query();
    }

    private String query() {
        String columns = oneIn(4)
                ? "CrossJoin(" + expressions.fill("Head($s, 3)", trees.get(2), 1) + ", " + measures() + ")"
                : measures();
        String rows = rows();
        String slicer = slicer(trees.get(3));
        return (definitions.isEmpty() ? "" : "WITH " + definitions) + "SELECT " + nonEmpty(4) + columns
                + " ON COLUMNS, " + nonEmpty(2) + rows + " ON ROWS FROM " + vocabulary.cube() + slicer;
    }

    private String measures() {
        String stored = expressions.oneOf(vocabulary.measures());
        if (!calculated) {
            return "{" + stored + "}";
        }
        String formula = expressions.fill(oneIn(10) ? "$t" : "$n", trees.get(0), depth);
        return "{" + stored + ", " + member("[Measures].[Drawn]", formula, 2 * random.nextInt(2) + 1) + "}";
    }

    private String rows() {
        String first = set(trees.get(0));
        if (!oneIn(3)) {
            return first;
        }
        String second = expressions.fill("Head($S, 8)", trees.get(1), depth - 1);
        String join = !calculated && oneIn(3) ? "NonEmptyCrossJoin" : "CrossJoin";
        String pairs = oneIn(3) ? "{" + first + "} * {" + second + "}" : join + "(" + first + ", " + second + ")";
        String around = expressions.oneOf(List.of(
                "@", "@", "Hierarchize(@)", "Filter(@, $b)", "Order(@, $n, $O)", "TopCount(@, $k, $n)", "Tail(@, $k)"));
        return expressions.fill(around, trees.get(0), depth - 1).replace("@", pairs);
    }

    private String set(Tree tree) {
        String set = expressions.fill(random.nextBoolean() ? "$s" : "$S", tree, depth);
        if (oneIn(6)) {
            definitions.append("SET [Drawn Set] AS ").append(set).append(' ');
            return "[Drawn Set]";
        }
        if (calculated && oneIn(5)) {
            String formula = expressions.fill(
                    expressions.oneOf(List.of("Aggregate(Distinct($s))", "Sum($s)", "$x - $x", "$x / $x")), tree, 0);
            return "{" + set + ", " + member(tree.name() + ".[Drawn]", formula, 2) + "}";
        }
        return set;
    }

    private String slicer(Tree tree) {
        return switch (random.nextInt(calculated ? 6 : 5)) {
            case 0, 1 -> expressions.fill(" WHERE $x", tree, 0);
            case 2 -> expressions.fill(" WHERE Distinct({$x, $x, $x})", tree, 0);
            case 5 ->
                " WHERE "
                        + member(
                                tree.name() + ".[Slice]",
                                expressions.fill("Aggregate(Distinct({$x, $x}))", tree, 0),
                                0);
            default -> "";
        };
    }

    private String member(String name, String formula, int solveOrder) {
        definitions.append("MEMBER %s AS %s, SOLVE_ORDER = %d ".formatted(name, formula, solveOrder));
        return name;
    }

    private String nonEmpty(int rarity) {
        return !calculated && oneIn(rarity) ? "NON EMPTY " : "";
    }

    private boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }
}
