package org.lamina.mdx.query;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.lamina.mdx.eval.Block;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.FactCache;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.eval.Sparsity;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.space.Product;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.mdx.syntax.Select;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The cells of a layout, and the tuples that NON EMPTY leaves of its axes. */
final class Grid {
    /** The most cells that a query may have to compute. */
    static final int MAX_CELLS = 20_000_000;

    private static final int CHUNK_CELLS = 1 << 20;

    private final FactCache facts;
    private final Block context;
    private final List<TupleList> axes = new ArrayList<>();
    private Scalars values;

    Grid(Evaluation evaluation, Layout layout, Select select) {

        facts = evaluation.facts();
        context = layout.context();
        ScalarExpr cell = evaluation.cells().current();
        List<Tuples> sets = new ArrayList<>(layout.axes());
        for (int axis = 0; axis < sets.size(); axis++) {
            if (select.axes().get(axis).nonEmpty()) {
                List<Tuples> others = new ArrayList<>(sets);
                Tuples[] own = {others.remove(axis)};
                sets.set(axis, evaluation.sieve().narrow(context, own, cell, Sparsity.Outcome.PRESENT, others)[0]);
            }
        }
        checkSize(sets.stream().mapToDouble(Tuples::count).reduce(1, (one, other) -> one * other));
        sets.forEach(set -> axes.add(set.list()));
        values = layout.slicer().count() == 0 ? new Scalars(size()) : evaluate(cell);
        if (select.axes().stream().anyMatch(Select.Axis::nonEmpty)) {
            dropEmpty(select);
        }
    }

    TupleList axis(int number) {
        return axes.get(number);
    }

    Scalars values() {
        return values;
    }

    int size() {
        return axes.stream().mapToInt(TupleList::size).reduce(1, (one, other) -> one * other);
    }

    /** The value at each cell, or a {@link CellError} where it cannot be computed. */
    Scalars evaluate(ScalarExpr value) {
        int size = size();
        Scalars all = new Scalars(size);
        for (int from = 0; from < size; from += CHUNK_CELLS) {
            int count = Math.min(CHUNK_CELLS, size - from);
            Block block = axes.isEmpty()
                    ? context
                    : context.repeat(count).with(Product.of(Lists.reverse(axes)).slice(from, count));
            isolateErrors(value, block, all, from);
        }
        return all;
    }

    /** A block fails as a whole, so one that does is halved until the cells at fault stand alone. */
    private void isolateErrors(ScalarExpr value, Block block, Scalars into, int start) {
        try {
            into.paste(start, value.evaluate(block));
        } catch (LaminaException failure) {
            if (facts.hasFailed()
                    || (failure.code() != ErrorCode.BAD_VALUE && failure.code() != ErrorCode.INVALID_QUERY)) {
                throw failure;
            }
            int half = block.size() / 2;
            if (half == 0) {
                into.set(start, new CellError(failure.getMessage()));
            } else {
                isolateErrors(value, block.range(0, half), into, start);
                isolateErrors(value, block.range(half, block.size()), into, start + half);
            }
        }
    }

    private void dropEmpty(Select select) {
        int[] ordinals = {0};
        int stride = 1;
        for (int axis = 0; axis < axes.size(); axis++) {
            int size = axes.get(axis).size();
            BitSet kept = new BitSet();
            kept.set(0, size, !select.axes().get(axis).nonEmpty());
            for (int cell = 0; cell < values.size(); cell++) {
                if (!values.isEmpty(cell)) {
                    kept.set(cell / stride % size);
                }
            }
            int[] rows = kept.stream().toArray();
            int[] earlier = ordinals;
            ordinals = new int[earlier.length * rows.length];
            for (int cell = 0; cell < ordinals.length; cell++) {
                ordinals[cell] = rows[cell / earlier.length] * stride + earlier[cell % earlier.length];
            }
            axes.set(axis, axes.get(axis).select(rows));
            stride *= size;
        }
        values = values.select(ordinals);
    }

    private static void checkSize(double cells) {
        if (cells > MAX_CELLS) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The result would have %,.0f cells, and the limit is %,d. Ask for fewer members, or use NON EMPTY.",
                            cells,
                            MAX_CELLS));
        }
    }
}
