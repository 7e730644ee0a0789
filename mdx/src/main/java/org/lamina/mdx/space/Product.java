package org.lamina.mdx.space;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.RowGroups;

/** A cross join that has not been multiplied out. The last factor varies fastest. */
public final class Product implements Tuples {
    private final List<TupleList> factors;
    private final List<Tree> trees;
    private @Nullable TupleList listed;

    private Product(List<TupleList> factors) {
        this.factors = factors;
        trees = treesOf(factors);
    }

    public static Tuples of(List<? extends Tuples> sets) {
        List<TupleList> factors =
                sets.stream().flatMap(set -> set.factors().stream()).toList();
        if (factors.stream().anyMatch(factor -> factor.size() == 0)) {
            boolean known = factors.stream().noneMatch(factor -> factor.trees().isEmpty());
            return known ? TupleList.empty(treesOf(factors)) : TupleList.EMPTY;
        }
        return factors.size() == 1 ? factors.get(0) : new Product(factors);
    }

    /** The tuples made of the given row of each factor. */
    public static TupleList pick(List<TupleList> factors, int[][] rows) {
        List<int[]> columns = new ArrayList<>();
        for (int factor = 0; factor < factors.size(); factor++) {
            for (int position = 0; position < factors.get(factor).arity(); position++) {
                columns.add(RowGroups.gather(factors.get(factor).column(position), rows[factor]));
            }
        }
        return new TupleList(treesOf(factors), columns.toArray(int[][]::new), rows[0].length);
    }

    public static String repeated(Tree tree) {
        return "A tuple cannot have two members of " + tree + ".";
    }

    @Override
    public List<Tree> trees() {
        return trees;
    }

    @Override
    public List<TupleList> factors() {
        return factors;
    }

    @Override
    public double sizeBound() {
        return count();
    }

    @Override
    public double count() {
        return factors.stream().mapToDouble(TupleList::size).reduce(1, (one, other) -> one * other);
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
        int[][] rows = new int[factors.size()][size];
        int[] current = new int[factors.size()];
        long rest = from;
        for (int factor = current.length - 1; factor >= 0; factor--) {
            current[factor] = (int) (rest % factors.get(factor).size());
            rest /= factors.get(factor).size();
        }
        for (int row = 0; row < size; row++) {
            boolean carry = true;
            for (int factor = current.length - 1; factor >= 0; factor--) {
                rows[factor][row] = current[factor];
                if (carry) {
                    carry = ++current[factor] == factors.get(factor).size();
                    current[factor] = carry ? 0 : current[factor];
                }
            }
        }
        return pick(factors, rows);
    }

    private static List<Tree> treesOf(List<TupleList> factors) {
        List<Tree> trees = new ArrayList<>();
        for (TupleList factor : factors) {
            for (Tree tree : factor.trees()) {
                if (trees.contains(tree)) {
                    throw new LaminaException(ErrorCode.INVALID_QUERY, repeated(tree));
                }
                trees.add(tree);
            }
        }
        return trees;
    }
}
