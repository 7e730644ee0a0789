package org.lamina.mdx.eval;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.semantic.RowGroups;

/**
 * Many coordinates. Each row has a number in every slot: its member of each tree, at the tree's index, and beyond those
 * the position of each {@link Cursor}. A slot that is the same in all rows is held once.
 */
public final class Block {
    /** What a cursor's slot holds outside its iteration. */
    public static final int UNSET = -1;

    private final int size;
    private final int[] fixed;
    private final int[] @Nullable [] varying;

    private Block(int size, int[] fixed, int[] @Nullable [] varying) {
        this.size = size;
        this.fixed = fixed;
        this.varying = varying;
    }

    /** One row. */
    public static Block of(int[] members) {
        return new Block(1, members, new int[members.length][]);
    }

    public int size() {
        return size;
    }

    public int width() {
        return fixed.length;
    }

    public boolean varies(int slot) {
        return slot < fixed.length && varying[slot] != null;
    }

    public int get(int slot, int row) {
        if (slot >= fixed.length) {
            return UNSET;
        }
        int[] column = varying[slot];
        return column == null ? fixed[slot] : column[row];
    }

    /** Do not change the array. */
    public int[] column(int slot) {
        int[] column = slot < fixed.length ? varying[slot] : null;
        if (column == null) {
            column = new int[size];
            Arrays.fill(column, get(slot, 0));
        }
        return column;
    }

    public int[] row(int row) {
        int[] members = new int[fixed.length];
        Arrays.setAll(members, slot -> get(slot, row));
        return members;
    }

    public Block with(int slot, int number) {
        Block copy = widened(slot + 1);
        copy.fixed[slot] = number;
        copy.varying[slot] = null;
        return copy;
    }

    /** Takes the array, which nobody may change afterwards. */
    public Block with(int slot, int[] column) {
        Block copy = widened(slot + 1);
        copy.put(slot, column);
        return copy;
    }

    /** With each row's members replaced by those of the tuple at the same position. */
    public Block with(TupleList tuples) {
        Block copy = widened(0);
        for (int position = 0; position < tuples.arity(); position++) {
            copy.put(tuples.trees().get(position).index(), tuples.column(position));
        }
        return copy;
    }

    /** The given rows, which may repeat. */
    public Block select(int[] rows) {
        Block selected = new Block(rows.length, fixed.clone(), new int[fixed.length][]);
        for (int slot = 0; slot < fixed.length; slot++) {
            int[] column = varying[slot];
            if (column != null) {
                selected.put(slot, RowGroups.gather(column, rows));
            }
        }
        return selected;
    }

    public Block range(int from, int to) {
        return to - from == size ? this : select(IntStream.range(from, to).toArray());
    }

    /** The first row, so many times. */
    public Block repeat(int times) {
        return new Block(times, row(0), new int[fixed.length][]);
    }

    /** Groups the rows that agree in some slots, and in any further columns. */
    public RowGroups groupBy(BitSet slots, int[]... more) {
        Stream<int[]> columns = IntStream.range(0, fixed.length)
                .filter(slot -> varying[slot] != null && slots.get(slot))
                .mapToObj(this::column);
        return new RowGroups(Stream.concat(columns, Arrays.stream(more)).toArray(int[][]::new), size);
    }

    /** What a row has in some slots, as a key for a map. */
    public IntList key(BitSet slots, int row) {
        IntList key = new IntArrayList();
        for (int slot = slots.nextSetBit(0); slot >= 0 && slot < fixed.length; slot = slots.nextSetBit(slot + 1)) {
            key.add(get(slot, row));
        }
        return key;
    }

    /** The members of those of the trees that vary, a tuple for each row. */
    public TupleList varyingTuples(List<Tree> trees) {
        List<Tree> kept = trees.stream().filter(tree -> varies(tree.index())).toList();
        return new TupleList(
                kept, kept.stream().map(tree -> column(tree.index())).toArray(int[][]::new), size);
    }

    private Block widened(int width) {
        int[] numbers = Arrays.copyOf(fixed, Math.max(width, fixed.length));
        Arrays.fill(numbers, fixed.length, numbers.length, UNSET);
        return new Block(size, numbers, Arrays.copyOf(varying, numbers.length));
    }

    private void put(int slot, int[] column) {
        int same = 0;
        while (same < size && column[same] == column[0]) {
            same++;
        }
        varying[slot] = same < size ? column : null;
        fixed[slot] = size == 0 ? UNSET : column[0];
    }
}
