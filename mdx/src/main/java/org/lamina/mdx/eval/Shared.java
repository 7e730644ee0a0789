package org.lamina.mdx.eval;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.lamina.mdx.space.Tuples;
import org.lamina.semantic.RowGroups;

/** Computes something once for all rows that agree in what it reads, and remembers it for later blocks. */
public final class Shared<T> implements Function<Block, T[]> {
    /** Larger blocks pay for their work in bulk, and keys for all their rows would cost more than it. */
    private static final int MAX_REMEMBERED_ROWS = 4096;

    private final Evaluation evaluation;
    private final BitSet reads;
    private final Function<Block, T[]> body;
    private final IntFunction<T[]> newArray;
    private final ToDoubleFunction<T> weight;
    private final Map<IntList, T> remembered = new HashMap<>();

    /** The weight of a value is about the number of integers that it holds. */
    public Shared(
            Evaluation evaluation,
            BitSet reads,
            Function<Block, T[]> body,
            IntFunction<T[]> newArray,
            ToDoubleFunction<T> weight) {
        this.evaluation = evaluation;
        this.reads = reads;
        this.body = body;
        this.newArray = newArray;
        this.weight = weight;
    }

    public static Shared<Tuples> sets(Evaluation evaluation, BitSet reads, Function<Block, Tuples[]> body) {
        return new Shared<>(
                evaluation,
                reads,
                body,
                Tuples[]::new,
                set -> Math.min(set.sizeBound(), Tuples.MAX_SIZE) * set.trees().size());
    }

    @Override
    public T[] apply(Block block) {
        evaluation.checkCancelled();
        RowGroups groups = block.groupBy(reads);
        Block distinct = groups.count() == block.size() ? block : block.select(groups.firstRows());
        T[] values = distinct.size() > MAX_REMEMBERED_ROWS ? body.apply(distinct) : recall(distinct);
        T[] ofRows = newArray.apply(block.size());
        Arrays.setAll(ofRows, row -> values[groups.groupOfRow()[row]]);
        return ofRows;
    }

    private T[] recall(Block block) {
        T[] values = newArray.apply(block.size());
        IntList missing = new IntArrayList();
        for (int row = 0; row < values.length; row++) {
            T known = remembered.get(block.key(reads, row));
            if (known == null) {
                missing.add(row);
            } else {
                values[row] = known;
            }
        }
        if (!missing.isEmpty()) {
            T[] computed = body.apply(block.select(missing.toIntArray()));
            for (int i = 0; i < computed.length; i++) {
                values[missing.getInt(i)] = computed[i];
                if (evaluation.mayRemember(weight.applyAsDouble(computed[i]))) {
                    remembered.put(block.key(reads, missing.getInt(i)), computed[i]);
                }
            }
        }
        return values;
    }
}
