package org.lamina.mdx.space;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cross join less the tuples whose members of one dimension have no row in common. Only the factors that share a
 * dimension limit each other, so each such group is searched alone, and any part of the whole can be listed without
 * the rest.
 */
final class ExistingProduct extends Deferred {
    private final Existence existence;
    private final Product product;
    private final List<TupleList> factors;
    /** For each factor, the group that it is in, and its row in each of that group's sorted combinations. */
    private final int[] groupOf;

    private final int[][] rows;
    /** The number of combinations of each group. */
    private int @Nullable [] sizes;

    private @Nullable TupleList listed;

    ExistingProduct(Existence existence, Product product) {
        super(List.of(product), remains -> existence.crossJoin(remains).list());
        this.existence = existence;
        this.product = product;
        factors = product.factors();
        groupOf = new int[factors.size()];
        rows = new int[factors.size()][];
    }

    Product unfiltered() {
        return product;
    }

    @Override
    public double count() {
        double count = 1;
        for (int size : sizes()) {
            count *= size;
        }
        return count;
    }

    @Override
    public TupleList list() {
        if (listed == null) {
            listed = slice(0, Tuples.checkSize(count()));
        }
        return listed;
    }

    @Override
    public TupleList slice(long from, long count) {
        int size = sliceSize(from, count);
        Descent descent = new Descent(from, size);
        descent.visit(0);
        return Product.pick(factors, descent.found);
    }

    private int[] sizes() {
        if (sizes == null) {
            List<IntArrayList> groups = groups();
            int[] counted = new int[groups.size()];
            for (int group = 0; group < counted.length; group++) {
                IntArrayList members = groups.get(group);
                int[][] combinations = existence.rowsTogether(
                        members.intStream().mapToObj(factors::get).toList());
                for (int i = 0; i < members.size(); i++) {
                    groupOf[members.getInt(i)] = group;
                    rows[members.getInt(i)] = combinations[i];
                }
                counted[group] = combinations[0].length;
            }
            sizes = counted;
        }
        return sizes;
    }

    /** The factors that are linked by dimensions, each group in ascending order. */
    private List<IntArrayList> groups() {
        List<IntArrayList> groups = new ArrayList<>();
        List<Set<String>> dimensions = new ArrayList<>();
        for (int factor = 0; factor < factors.size(); factor++) {
            IntArrayList group = IntArrayList.of(factor);
            Set<String> own = new HashSet<>();
            factors.get(factor).trees().forEach(tree -> own.add(tree.dimensionName()));
            for (int other = groups.size() - 1; other >= 0; other--) {
                if (!Collections.disjoint(own, dimensions.get(other))) {
                    group.addAll(groups.remove(other));
                    own.addAll(dimensions.remove(other));
                }
            }
            group.sort(null);
            groups.add(group);
            dimensions.add(own);
        }
        return groups;
    }

    /** Chooses a row of each factor in turn. Each choice narrows its group to a run of combinations, never to none. */
    private final class Descent {
        private final int[][] found;
        private final int[] chosen = new int[factors.size()];
        private final int[] starts = new int[sizes().length];
        private final int[] ends = sizes().clone();
        private long toSkip;
        private int size;

        Descent(long from, int count) {
            toSkip = from;
            found = Stream.generate(() -> new int[count]).limit(chosen.length).toArray(int[][]::new);
        }

        void visit(int factor) {
            if (factor == chosen.length) {
                for (int each = 0; each < chosen.length; each++) {
                    found[each][size] = chosen[each];
                }
                size++;
                return;
            }
            int group = groupOf[factor];
            int first = starts[group];
            int last = ends[group];
            for (int start = first, end = first; start < last && size < found[0].length; start = end) {
                chosen[factor] = rows[factor][start];
                while (end < last && rows[factor][end] == chosen[factor]) {
                    end++;
                }
                starts[group] = start;
                ends[group] = end;
                if (toSkip > 0 && tuplesBelow() <= toSkip) {
                    toSkip -= (long) tuplesBelow();
                } else {
                    visit(factor + 1);
                }
            }
            starts[group] = first;
            ends[group] = last;
        }

        private double tuplesBelow() {
            double count = 1;
            for (int group = 0; group < starts.length; group++) {
                count *= ends[group] - starts[group];
            }
            return count;
        }
    }
}
