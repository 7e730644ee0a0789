package org.lamina.mdx.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Product;
import org.lamina.mdx.space.ProductSearch;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.semantic.RowGroups;

/** Cuts large sets down to the tuples whose facts could give an expression some outcome, without listing the others. */
public final class Sieve {
    /** Where more than this share of the cells has facts, and they are not few, visiting all is quicker than a search. */
    private static final double DENSE_SHARE = 0.1;

    private static final int FEW_FACTS = 10_000;

    private final Evaluation evaluation;
    private final int sparseFrom;

    Sieve(Evaluation evaluation, int sparseFrom) {
        this.evaluation = evaluation;
        this.sparseFrom = sparseFrom;
    }

    /**
     * For each row, its set in the same order, without some or all of the tuples that cannot have the outcome.
     *
     * @param others sets of other trees: a tuple stays if it may have the outcome with any of their tuples
     */
    public Tuples[] narrow(
            Block block, Tuples[] sets, ScalarExpr value, Sparsity.Outcome outcome, List<Tuples> others) {
        double repeats = others.stream().mapToDouble(Tuples::sizeBound).reduce(1, (one, other) -> one * other);
        if (Arrays.stream(sets).mapToDouble(Tuples::sizeBound).sum() * repeats < sparseFrom) {
            return sets;
        }
        List<TupleList> witnesses =
                others.stream().flatMap(other -> membersByTree(other).stream()).toList();
        Tuples[] narrowed = sets.clone();
        for (int[] rows : RowGroups.byIdentity(sets).rowsByGroup()) {
            Tuples set = sets[rows[0]];
            // One pass over a list costs no more than the search for its facts would.
            boolean pays = set.sizeBound() * rows.length * repeats >= sparseFrom
                    && !(set instanceof TupleList && rows.length * repeats < 2);
            if (pays) {
                Tuples[] found = new Search(block.select(rows), value, outcome, witnesses).narrow(set);
                for (int i = 0; i < rows.length; i++) {
                    narrowed[rows[i]] = found[i];
                }
            }
        }
        return narrowed;
    }

    /** For each tree of a set, all the members that it may have. */
    private static List<TupleList> membersByTree(Tuples set) {
        List<TupleList> lists = listsIn(set).toList();
        return set.trees().stream()
                .map(tree -> TupleList.of(
                        tree,
                        lists.stream()
                                .filter(list -> list.trees().contains(tree))
                                .flatMapToInt(list ->
                                        Arrays.stream(list.column(list.trees().indexOf(tree))))
                                .distinct()
                                .toArray()))
                .toList();
    }

    private static Stream<TupleList> listsIn(Tuples set) {
        return set instanceof Deferred deferred
                ? deferred.inputs().stream().flatMap(Sieve::listsIn)
                : set.factors().stream();
    }

    /** Searches one set for all rows of a block at once, by treating the rows as one more factor. */
    private final class Search {
        private final Block block;
        private final ScalarExpr value;
        private final Sparsity.Outcome outcome;
        private final List<TupleList> witnesses;

        Search(Block block, ScalarExpr value, Sparsity.Outcome outcome, List<TupleList> witnesses) {
            this.block = block;
            this.value = value;
            this.outcome = outcome;
            this.witnesses = witnesses;
        }

        Tuples[] narrow(Tuples set) {
            Tuples[] narrowed = SetExpr.repeat(set, block.size());
            if (set instanceof Deferred deferred) {
                List<Tuples[]> inputs =
                        deferred.inputs().stream().map(this::narrow).toList();
                Arrays.setAll(
                        narrowed,
                        row -> deferred.on(
                                inputs.stream().map(input -> input[row]).toList()));
                return narrowed;
            }
            List<Tree> outer = new ArrayList<>(evaluation.space().trees());
            outer.removeAll(set.trees());
            witnesses.forEach(witness -> outer.removeAll(witness.trees()));
            List<TupleList> factors = new ArrayList<>(List.of(block.varyingTuples(outer)));
            factors.addAll(set.factors());
            double cells = set.count()
                    * block.size()
                    * witnesses.stream().mapToDouble(TupleList::size).reduce(1, (one, other) -> one * other);
            double most = cells > Tuples.MAX_SIZE ? Tuples.MAX_SIZE : Math.max(FEW_FACTS, cells * DENSE_SHARE);
            Optional<int[][]> found = new ProductSearch(factors, witnesses).run(this::tables, most);
            if (found.isEmpty()) {

                return narrowed;
            }
            int[][] rows = found.get();
            TupleList all = Product.pick(set.factors(), Arrays.copyOfRange(rows, 1, rows.length));
            for (int row = 0, end = 0; row < narrowed.length; row++) {
                int start = end;
                while (end < all.size() && rows[0][end] == row) {
                    end++;
                }
                narrowed[row] = end - start == all.size() ? all : all.slice(start, end - start);
            }
            return narrowed;
        }

        private Optional<List<ProductSearch.Table>> tables(List<TupleList> parts) {
            evaluation.checkCancelled();
            int[] members = block.row(0);
            BitSet searched = new BitSet();
            Map<Tree, int[]> columns = new HashMap<>();
            for (TupleList part : parts) {
                for (int position = 0; position < part.arity(); position++) {
                    Tree tree = part.trees().get(position);
                    members[tree.index()] = part.member(position, 0);
                    searched.set(tree.index(), members[tree.index()] >= 0);
                    columns.put(tree, part.column(position));
                }
            }
            Support support = value.sparsity().where(new Probe(evaluation, members, searched), outcome);
            if (support.isEverywhere()) {
                return Optional.empty();
            }
            return Optional.of(support.probes().stream()
                    .map(probe -> evaluation.facts().combinations(probe, columns))
                    .toList());
        }
    }
}
