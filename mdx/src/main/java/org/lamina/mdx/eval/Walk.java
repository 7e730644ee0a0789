package org.lamina.mdx.eval;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.lamina.mdx.space.Deferred;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.semantic.RowGroups;

/** Goes over a set for each row of a block, by making one block of all their tuples. */
public final class Walk {
    private static final int CHUNK_ROWS = 1 << 20;

    /** Takes the values for one row of the block: one for each of its tuples, from {@code start} on. */
    public interface Visitor<T> {
        void visit(int row, TupleList tuples, T values, int start);
    }

    private final Evaluation evaluation;
    private final Optional<Cursor> cursor;

    public Walk(Evaluation evaluation) {
        this(evaluation, Optional.empty());
    }

    public Walk(Evaluation evaluation, Optional<Cursor> cursor) {
        this.evaluation = evaluation;
        this.cursor = cursor;
    }

    /** What an expression that is evaluated for each tuple of a set still reads from outside. */
    public static BitSet outerReads(SetExpr set, Expr body) {
        BitSet reads = (BitSet) body.reads().clone();
        set.trees().forEach(tree -> reads.clear(tree.index()));
        set.cursor().ifPresent(own -> own.clearIn(reads));
        return reads;
    }

    /**
     * Groups the rows for which going over their set gives the same values. Siblings, for one, have the same set
     * although it follows from members that differ.
     */
    public static RowGroups alike(Block block, SetExpr set, Tuples[] sets, Expr body) {
        return block.groupBy(outerReads(set, body), RowGroups.byIdentity(sets).groupOfRow());
    }

    public static Tuples[] select(Tuples[] sets, int[] rows) {
        return Arrays.stream(rows).mapToObj(row -> sets[row]).toArray(Tuples[]::new);
    }

    /** Each row's set, perhaps without some of the tuples at which the expression cannot have the outcome. */
    public Tuples[] candidates(Block block, Tuples[] sets, ScalarExpr value, Sparsity.Outcome outcome) {
        if (isWatched()) {
            return sets;
        }
        return evaluation.sieve().narrow(block, sets, value, outcome, List.of());
    }

    /** Visits at least the tuples at which the expression is not empty. */
    public void eachPresent(Block block, Tuples[] sets, ScalarExpr value, Visitor<Scalars> visitor) {
        each(block, SetExpr.lists(candidates(block, sets, value, Sparsity.Outcome.PRESENT)), value::evaluate, visitor);
    }

    public <T> void each(Block block, TupleList[] sets, Function<Block, T> body, Visitor<T> visitor) {
        for (int from = 0; from < sets.length; ) {
            evaluation.checkCancelled();
            int to = from;
            int size = 0;
            while (to < sets.length && (size == 0 || size + sets[to].size() <= CHUNK_ROWS)) {
                size += sets[to++].size();
            }
            T values = body.apply(expand(block, sets, from, to, size));
            for (int start = 0; from < to; from++) {
                visitor.visit(from, sets[from], values, start);
                start += sets[from].size();
            }
        }
    }

    /**
     * Applies an operation to each row's set. Where that is too large to list, the operation is {@link Deferred}, so it
     * must treat each tuple by itself.
     */
    public Tuples[] deferIfLarge(Block block, Tuples[] sets, BiFunction<Block, TupleList[], TupleList[]> operation) {
        Tuples[] results = new Tuples[sets.length];
        TupleList[] lists = new TupleList[sets.length];
        for (int row = 0; row < sets.length; row++) {
            boolean waits = !(sets[row] instanceof TupleList) && sets[row].sizeBound() > CHUNK_ROWS && !isWatched();
            lists[row] = waits ? TupleList.EMPTY : sets[row].list();
            if (waits) {
                Block context = block.range(row, row + 1);
                results[row] = Deferred.of(sets[row], list -> operation.apply(context, new TupleList[] {list})[0]);
            }
        }
        TupleList[] done = operation.apply(block, lists);
        Arrays.setAll(results, row -> results[row] == null ? done[row] : results[row]);
        return results;
    }

    /** Whether the body can tell the position of a tuple, so that none may be skipped. */
    private boolean isWatched() {
        return cursor.isPresent() && cursor.get().isUsed();
    }

    private Block expand(Block block, TupleList[] sets, int from, int to, int size) {
        int[] outerRows = new int[size];
        for (int row = from, start = 0; row < to; start += sets[row++].size()) {
            Arrays.fill(outerRows, start, start + sets[row].size(), row);
        }
        Block inner = block.select(outerRows);
        Map<Tree, int[]> columns = new LinkedHashMap<>();
        Function<Tree, int[]> asOutside = tree -> RowGroups.gather(block.column(tree.index()), outerRows);
        for (int row = from, start = 0; row < to; start += sets[row++].size()) {
            TupleList set = sets[row];
            for (int position = 0; position < set.arity(); position++) {
                int[] column = columns.computeIfAbsent(set.trees().get(position), asOutside);
                System.arraycopy(set.column(position), 0, column, start, set.size());
            }
        }
        inner = inner.with(
                new TupleList(List.copyOf(columns.keySet()), columns.values().toArray(int[][]::new), size));
        if (isWatched()) {
            return cursor.orElseThrow().mark(inner, Arrays.asList(sets).subList(from, to));
        }
        return inner;
    }
}
