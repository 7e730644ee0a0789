package org.lamina.mdx.space;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.Cells;
import org.lamina.semantic.Grouping;
import org.lamina.semantic.RowGroups;

/** Which members can stand together: along one hierarchy, and across the hierarchies of one dimension. */
public final class Existence {
    private record Question(List<TreeLevel> levels, List<TupleList> filters) {}

    private final Space space;
    private final Map<Question, Cells> answers = new HashMap<>();

    public Existence(Space space) {
        this.space = space;
    }

    /** The tuples that are above, below or equal to one of the others in every hierarchy that the two share. */
    public static TupleList related(TupleList tuples, TupleList others) {
        List<Tree> shared =
                tuples.trees().stream().filter(others.trees()::contains).toList();
        TupleList own = tuples.project(shared);
        TupleList wanted = others.project(shared).distinct();
        IntPredicate[] lineages = new IntPredicate[shared.size()];
        Arrays.setAll(lineages, position -> lineage(shared.get(position), wanted.column(position)));
        return tuples.filter(row -> {
            for (int position = 0; position < lineages.length; position++) {
                if (!lineages[position].test(own.member(position, row))) {
                    return false;
                }
            }
            return wanted.size() == 1 || (shared.size() == 1 && wanted.size() > 0) || meetsAny(own, row, wanted);
        });
    }

    /** A cross join, without the tuples whose members of one dimension have no row of its table in common. */
    public Tuples crossJoin(List<? extends Tuples> sets) {
        Tuples product = Product.of(sets.stream()
                .map(set -> set instanceof ExistingProduct nested ? nested.unfiltered() : set)
                .toList());
        if (space.followsMondrian() || sharedDimensions(product.trees()).isEmpty()) {
            return product;
        }
        return product instanceof Product unlisted ? new ExistingProduct(this, unlisted) : existing(product, List.of());
    }

    /** For each factor, its row in each tuple of their cross join that exists. The factors are linked by dimensions. */
    int[][] rowsTogether(List<TupleList> factors) {
        int[][] rows = null;
        for (String dimension : sharedDimensions(
                factors.stream().flatMap(factor -> factor.trees().stream()).toList())) {
            Predicate<Tree> belongs = tree -> tree.dimensionName().equals(dimension);
            if (rows == null) {
                rows = search(factors, belongs, List.of());
            } else {
                int[] kept = search(List.of(Product.pick(factors, rows)), belongs, List.of())[0];
                rows = Arrays.stream(rows)
                        .map(all -> RowGroups.gather(all, kept))
                        .toArray(int[][]::new);
            }
        }
        return rows == null
                ? new int[][] {IntStream.range(0, factors.getFirst().size()).toArray()}
                : rows;
    }

    private static Set<String> sharedDimensions(List<Tree> trees) {
        Set<String> seen = new HashSet<>();
        return trees.stream()
                .map(Tree::dimensionName)
                .filter(dimension -> !seen.add(dimension))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The tuples that share a row of each dimension's table with some tuple of each filter. */
    public TupleList existing(Tuples tuples, List<TupleList> filters) {
        Tuples kept = tuples;
        for (String dimension :
                tuples.trees().stream().map(Tree::dimensionName).distinct().toList()) {
            Predicate<Tree> belongs = tree -> tree.dimensionName().equals(dimension);
            List<TupleList> own = filters.stream()
                    .map(filter -> filter.project(
                            filter.trees().stream().filter(belongs).toList()))
                    .filter(filter -> filter.arity() > 0)
                    .map(Existence::storedTuples)
                    .filter(filter -> filter.size() > 0)
                    .toList();
            long trees = Stream.concat(Stream.of(tuples), own.stream())
                    .flatMap(set -> set.trees().stream())
                    .filter(belongs)
                    .distinct()
                    .count();
            if (trees > 1) {
                List<TupleList> factors = kept.factors();
                kept = Product.pick(factors, search(factors, belongs, own));
            }
        }
        return kept.list();
    }

    /** Without the tuples that have an added member. */
    public static TupleList storedTuples(TupleList tuples) {
        TupleList plain = new TupleList(tuples.trees(), tuples.plainColumns(), tuples.size());
        return plain.filter(
                        row -> IntStream.range(0, plain.arity()).allMatch(position -> plain.member(position, row) >= 0))
                .distinct();
    }

    private int[][] search(List<TupleList> factors, Predicate<Tree> belongs, List<TupleList> filters) {
        return new ProductSearch(factors, List.of())
                .run(parts -> combinations(parts, belongs, filters), Tuples.MAX_SIZE)
                .orElseThrow(() -> new LaminaException(
                        ErrorCode.LIMIT_EXCEEDED, "A cross join has more than " + Tuples.MAX_SIZE + " tuples."));
    }

    private Optional<List<ProductSearch.Table>> combinations(
            List<TupleList> parts, Predicate<Tree> belongs, List<TupleList> filters) {
        List<TreeLevel> levels = new ArrayList<>();
        for (TupleList part : parts) {
            for (int position = 0; position < part.arity(); position++) {
                Tree tree = part.trees().get(position);
                int member = tree.plain(part.member(position, 0));
                if (belongs.test(tree) && member >= 0 && !tree.isAll(member)) {
                    levels.add(tree.levelOf(member));
                }
            }
        }
        if (levels.isEmpty() || levels.size() + filters.size() < 2) {
            return Optional.empty();
        }
        Cells rows = answers.computeIfAbsent(
                new Question(levels, filters),
                question -> space.cube()
                        .existing(
                                levels.stream()
                                        .map(level -> Grouping.by(level.view().orElseThrow()))
                                        .toList(),
                                filters.stream()
                                        .map(filter -> Filter.at(filter).restriction())
                                        .toList()));
        Map<Tree, int[]> columns = new HashMap<>();
        for (int level = 0; level < levels.size(); level++) {
            columns.put(levels.get(level).tree(), rows.members(level));
        }
        return Optional.of(List.of(new ProductSearch.Table(columns, rows.size())));
    }

    /** Tests whether a member is above, below or among some others. */
    private static IntPredicate lineage(Tree tree, int[] members) {
        IntSet among = new IntOpenHashSet();
        IntSet above = new IntOpenHashSet();
        for (int member : members) {
            among.add(tree.single(member));
            int ancestor = tree.parent(member);
            while (ancestor != Tree.NULL && above.add(ancestor)) {
                ancestor = tree.parent(ancestor);
            }
        }
        return member -> {
            int ancestor = tree.single(member);
            while (ancestor != Tree.NULL && !among.contains(ancestor)) {
                ancestor = tree.parent(ancestor);
            }
            return ancestor != Tree.NULL || above.contains(tree.plain(member));
        };
    }

    private static boolean meetsAny(TupleList own, int row, TupleList others) {
        for (int other = 0; other < others.size(); other++) {
            boolean meets = true;
            for (int position = 0; meets && position < own.arity(); position++) {
                Tree tree = own.trees().get(position);
                int one = own.member(position, row);
                int another = others.member(position, other);
                meets = tree.covers(one, another) || tree.covers(another, one);
            }
            if (meets) {
                return true;
            }
        }
        return false;
    }
}
