package org.lamina.semantic.cell;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.semantic.Cells;
import org.lamina.semantic.Members;
import org.lamina.semantic.RowGroups;
import org.lamina.semantic.member.ListedColumn;
import org.lamina.store.file.StoredValues;

/** Cells as columns: a node or member for each split, and a value for each measure. */
public final class Block implements Cells {
    /** A column read in another order, with NULL where the row is -1. */
    private static final class Reordered implements ResultColumn {
        private final ResultColumn column;
        private final int[] rows;

        Reordered(ResultColumn column, int[] rows) {
            this.column = column;
            this.rows = rows;
        }

        @Override
        public DataType type() {
            return column.type();
        }

        @Override
        public @Nullable Object value(int row) {
            return rows[row] < 0 ? null : column.value(rows[row]);
        }

        @Override
        public boolean isNull(int row) {
            return rows[row] < 0 || column.isNull(rows[row]);
        }

        @Override
        public double doubleValue(int row) {
            return column.doubleValue(rows[row]);
        }

        @Override
        public long identity(int row) {
            return rows[row] < 0 ? StoredValues.NULL : column.identity(rows[row]);
        }
    }

    private static final int BYTES_PER_BOXED_VALUE = 56;

    private final int size;
    private final List<int[]> keys;
    private final List<ResultColumn> values;
    private @Nullable RowGroups index;

    Block(int size, List<int[]> keys, List<ResultColumn> values) {
        this.size = size;
        this.keys = keys;
        this.values = values;
    }

    static Block empty(int splits, List<DataType> types) {
        return new Block(
                0,
                Collections.nCopies(splits, new int[0]),
                types.stream()
                        .<ResultColumn>map(type -> new ListedColumn(type, List.of()))
                        .toList());
    }

    /** The values of all the blocks side by side, for the cells that any has. */
    static Block join(List<Block> blocks, int splits, MemoryBudget budget) {
        if (blocks.size() == 1) {
            return blocks.get(0);
        }
        TupleIndex cells = new TupleIndex(splits, budget);
        List<int[]> cellsOfRows = blocks.stream()
                .map(block -> IntStream.range(0, block.size)
                        .map(row -> cells.add(block.keys, row))
                        .toArray())
                .toList();
        List<ResultColumn> values = new ArrayList<>();
        for (int i = 0; i < blocks.size(); i++) {
            int[] rows = new int[cells.size()];
            Arrays.fill(rows, -1);
            for (int row = 0; row < blocks.get(i).size; row++) {
                rows[cellsOfRows.get(i)[row]] = row;
            }
            values.addAll(blocks.get(i).valuesAt(rows));
        }
        return new Block(cells.size(), cells.columns(), values);
    }

    /** The same cells under other numbers, less those for which one of them is -1. */
    public Block renumbered(List<IntUnaryOperator> numbers) {
        List<int[]> columns = new ArrayList<>();
        BitSet dropped = new BitSet();
        for (int place = 0; place < keys.size(); place++) {
            IntUnaryOperator renumber = numbers.get(place);
            int[] column = keys.get(place).clone();
            for (int row = 0; row < size; row++) {
                column[row] = renumber.applyAsInt(column[row]);
                if (column[row] == Members.NONE) {
                    dropped.set(row);
                }
            }
            columns.add(column);
        }
        Block block = new Block(size, columns, values);
        return dropped.isEmpty() ? block : block.filter(row -> !dropped.get(row));
    }

    /** A copy that holds on to nothing of the engine or the snapshot. */
    public Block detached() {
        List<ResultColumn> copies = new ArrayList<>();
        for (ResultColumn column : values) {
            copies.add(new CopiedColumn(column, size));
        }
        return new Block(size, keys, copies);
    }

    /** About what {@link #detached} takes. */
    public long detachedBytes() {
        return size * ((long) Integer.BYTES * keys.size() + (long) BYTES_PER_BOXED_VALUE * values.size());
    }

    /** The same cells for another thread, which builds an index of its own. */
    public Block shared() {
        return new Block(size, keys, values);
    }

    Block filter(IntPredicate keep) {
        for (int row = 0; row < size; row++) {
            if (!keep.test(row)) {
                return at(IntStream.range(0, size).filter(keep).toArray());
            }
        }
        return this;
    }

    /** Each cell once for each of the nodes, which replace those at one place. */
    Block repeated(int place, int[] nodes, MemoryBudget budget) {
        long count = (long) size * nodes.length;
        budget.reserve(count * (keys.size() + 1) * Integer.BYTES);
        int[] rows = IntStream.range(0, Math.toIntExact(count))
                .map(cell -> cell / nodes.length)
                .toArray();
        Block block = at(rows);
        Arrays.setAll(block.keys.get(place), cell -> nodes[cell % nodes.length]);
        return block;
    }

    /** Some of the measures, in another order. */
    Block pick(IntStream measures) {
        return new Block(size, keys, measures.mapToObj(values::get).toList());
    }

    List<int[]> keys() {
        return keys;
    }

    List<ResultColumn> values() {
        return values;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int[] members(int grouping) {
        return keys.get(grouping);
    }

    @Override
    public int find(int[][] members, int row) {
        if (index == null) {
            // No two cells are alike, so each one's group is its row.
            index = new RowGroups(keys.toArray(int[][]::new), size);
        }
        return index.find(members, row);
    }

    @Override
    public boolean isNull(int measure, int row) {
        return values.get(measure).isNull(row);
    }

    @Override
    public double number(int measure, int row) {
        return values.get(measure).doubleValue(row);
    }

    @Override
    public @Nullable Object value(int measure, int row) {
        return values.get(measure).value(row);
    }

    private Block at(int[] rows) {
        return new Block(
                rows.length,
                keys.stream()
                        .map(column ->
                                Arrays.stream(rows).map(row -> column[row]).toArray())
                        .toList(),
                valuesAt(rows));
    }

    private List<ResultColumn> valuesAt(int[] rows) {
        return values.stream()
                .<ResultColumn>map(column -> new Reordered(column, rows))
                .toList();
    }
}
