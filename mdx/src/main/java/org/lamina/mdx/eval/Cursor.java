package org.lamina.mdx.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.TupleList;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Where an iteration over a named set stands. It takes slots of a {@link Block} only if the statement asks. */
public final class Cursor {
    private static final int NO_SLOT = -1;

    private final Evaluation evaluation;
    private final String name;
    private final List<TupleList> sets = new ArrayList<>();
    private final IdentityHashMap<TupleList, Integer> numbers = new IdentityHashMap<>();
    private int setSlot = NO_SLOT;
    private int ordinalSlot = NO_SLOT;

    public Cursor(Evaluation evaluation, String name) {
        this.evaluation = evaluation;
        this.name = name;
    }

    /** Asks iterations to record the set that they go over. */
    public int setSlot() {
        if (setSlot == NO_SLOT) {
            setSlot = evaluation.newSlot();
        }
        return setSlot;
    }

    /** Asks iterations to record their position. */
    public int ordinalSlot() {
        if (ordinalSlot == NO_SLOT) {
            ordinalSlot = evaluation.newSlot();
        }
        return ordinalSlot;
    }

    /** Null outside an iteration. */
    public @Nullable TupleList set(Block block, int row) {
        int number = block.get(setSlot(), row);
        return number == Block.UNSET ? null : sets.get(number);
    }

    public int ordinal(Block block, int row) {
        int ordinal = block.get(ordinalSlot(), row);
        if (ordinal == Block.UNSET) {
            throw new LaminaException(
                    ErrorCode.BAD_VALUE,
                    "The set " + name + " has a current tuple only inside a function that goes over it in its order.");
        }
        return ordinal;
    }

    boolean isUsed() {
        return setSlot != NO_SLOT || ordinalSlot != NO_SLOT;
    }

    void clearIn(BitSet reads) {
        IntStream.of(setSlot, ordinalSlot).filter(slot -> slot != NO_SLOT).forEach(reads::clear);
    }

    /** Records the positions in a block whose rows are the tuples of these sets, one set after the other. */
    Block mark(Block block, List<TupleList> visited) {
        int[] setColumn = new int[block.size()];
        int[] ordinals = new int[block.size()];
        int row = 0;
        for (TupleList set : visited) {
            if (setSlot != NO_SLOT && !numbers.containsKey(set)) {
                numbers.put(set, sets.size());
                sets.add(set);
            }
            Arrays.fill(setColumn, row, row + set.size(), numbers.getOrDefault(set, Block.UNSET));
            for (int ordinal = 0; ordinal < set.size(); ordinal++) {
                ordinals[row++] = ordinal;
            }
        }
        Block marked = setSlot == NO_SLOT ? block : block.with(setSlot, setColumn);
        return ordinalSlot == NO_SLOT ? marked : marked.with(ordinalSlot, ordinals);
    }
}
