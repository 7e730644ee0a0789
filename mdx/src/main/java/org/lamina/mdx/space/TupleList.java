package org.lamina.mdx.space;

import com.google.common.base.Joiner;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.RowGroups;

/** A set with its tuples listed, as one column of members for each tree. Two are equal when their tuples are. */
public final class TupleList implements Tuples {
    public static final TupleList EMPTY = new TupleList(List.of(), new int[0][], 0);

    /** The one tuple of no members. */
    public static final TupleList UNIT = new TupleList(List.of(), new int[0][], 1);

    private final List<Tree> trees;
    private final int[][] columns;
    private final int size;
    private @Nullable RowGroups index;
    private int hash;

    /** Takes the arrays, which nobody may change afterwards. */
    public TupleList(List<Tree> trees, int[][] columns, int size) {
        this.trees = trees;
        this.columns = columns;
        this.size = size;
    }

    public static TupleList of(Tree tree, int... members) {
        return new TupleList(List.of(tree), new int[][] {members}, members.length);
    }

    public static TupleList empty(List<Tree> trees) {
        return new TupleList(trees, new int[trees.size()][0], 0);
    }

    /** One after the other. All that are not empty must have the same trees. */
    public static TupleList concat(List<TupleList> parts) {
        TupleList model = EMPTY;
        double size = 0;
        for (TupleList part : parts) {
            model.requireSameTrees(part);
            model = model.size == 0 && !part.trees.isEmpty() ? part : model;
            size += part.size;
        }
        if (size == model.size) {
            return model;
        }
        int[][] columns = new int[model.columns.length][Tuples.checkSize(size)];
        int start = 0;
        for (TupleList part : parts) {
            for (int column = 0; part.size > 0 && column < columns.length; column++) {
                System.arraycopy(part.columns[column], 0, columns[column], start, part.size);
            }
            start += part.size;
        }
        return new TupleList(model.trees, columns, start);
    }

    @Override
    public List<Tree> trees() {
        return trees;
    }

    @Override
    public double sizeBound() {
        return size;
    }

    @Override
    public TupleList list() {
        return this;
    }

    public int size() {
        return size;
    }

    public int arity() {
        return columns.length;
    }

    /** Do not change the array. */
    public int[] column(int position) {
        return columns[position];
    }

    public int member(int position, int row) {
        return columns[position][row];
    }

    public long[] tuple(int row) {
        long[] tuple = new long[arity()];
        Arrays.setAll(tuple, position -> Ref.of(trees.get(position), columns[position][row]));
        return tuple;
    }

    public TupleList select(int[] rows) {
        int[][] selected = new int[arity()][];
        Arrays.setAll(selected, position -> RowGroups.gather(columns[position], rows));
        return new TupleList(trees, selected, rows.length);
    }

    public TupleList filter(IntPredicate keepsRow) {
        IntArrayList rows = new IntArrayList();
        for (int row = 0; row < size; row++) {
            if (keepsRow.test(row)) {
                rows.add(row);
            }
        }
        return rows.size() == size ? this : select(rows.toIntArray());
    }

    /** The given trees, which it must have, in their order. */
    public TupleList project(List<Tree> kept) {
        if (kept.equals(trees)) {
            return this;
        }
        return new TupleList(
                kept, kept.stream().map(tree -> columns[trees.indexOf(tree)]).toArray(int[][]::new), size);
    }

    public TupleList withColumn(int position, int[] members) {
        int[][] changed = columns.clone();
        changed[position] = members;
        return new TupleList(trees, changed, size);
    }

    public TupleList distinct() {
        return size < 2 || index().count() == size ? this : select(index().firstRows());
    }

    /** With each member as {@link Tree#plain} gives it. */
    public int[][] plainColumns() {
        int[][] plain = columns.clone();
        for (int position = 0; position < plain.length; position++) {
            Tree tree = trees.get(position);
            if (tree.hasTwins()) {
                plain[position] =
                        Arrays.stream(plain[position]).map(tree::plain).toArray();
            }
        }
        return plain;
    }

    /** The first row that equals a row of plain columns, or -1. */
    public int find(int[][] plain, int row) {
        int group = size == 0 ? -1 : index().find(plain, row);
        return group < 0 ? -1 : index().firstRow(group);
    }

    /** The first position of a tuple of {@link Ref}s, or -1. */
    public int indexOf(long... tuple) {
        int[][] plain = new int[tuple.length][1];
        for (int position = 0; position < tuple.length; position++) {
            if (tuple.length != arity()
                    || Ref.tree(tuple[position]) != trees.get(position).index()) {
                return -1;
            }
            plain[position][0] = trees.get(position).plain(Ref.number(tuple[position]));
        }
        return find(plain, 0);
    }

    /** The tuples that another list lacks. */
    public TupleList without(TupleList other) {
        requireSameTrees(other);
        int[][] plain = plainColumns();
        return filter(row -> other.find(plain, row) < 0);
    }

    /** The rows grouped by the {@link Tree#shape} of each member. */
    public RowGroups shapes() {
        int[][] shapes = new int[arity()][size];
        for (int position = 0; position < shapes.length; position++) {
            Tree tree = trees.get(position);
            for (int row = 0; row < size; row++) {
                shapes[position][row] = tree.shape(columns[position][row]);
            }
        }
        return new RowGroups(shapes, size);
    }

    public void requireSameTrees(TupleList other) {
        if (size > 0 && other.size > 0 && !trees.equals(other.trees)) {
            throw new LaminaException(ErrorCode.INVALID_QUERY, mismatch(trees, other.trees));
        }
    }

    public static String mismatch(List<Tree> one, List<Tree> other) {
        return "These sets must have the same hierarchies in the same order, but have ("
                + Joiner.on(", ").join(one) + ") and (" + Joiner.on(", ").join(other) + ").";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TupleList list
                && size == list.size
                && trees.equals(list.trees)
                && Arrays.deepEquals(columns, list.columns);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = Arrays.deepHashCode(columns);
        }
        return hash;
    }

    private RowGroups index() {
        if (index == null) {
            index = new RowGroups(plainColumns(), size);
        }
        return index;
    }
}
