package org.lamina.loader.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.source.RowWriter;
import org.lamina.loader.source.TextCells;
import org.lamina.loader.value.Converter;
import org.lamina.loader.value.UnfitValueException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Column;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** Checks and converts one thread's values, and collects them in a block. */
final class BlockWriter implements RowWriter {
    private static final int LONGEST_QUOTED = 100;

    private final Block block;
    private final Origins origins;
    private final List<StoredColumn> columns;
    /** For each column that the source gives, its index in the table. */
    private final int[] targets;

    private final boolean deleting;
    private final int[] key;
    // By index in the table. A column has one or the other.
    private final @Nullable Converter[] converters;
    private final @Nullable TextCoder[] textCoders;

    private int source;
    private long batch;
    private long position;
    private boolean deleted;

    BlockWriter(TableWork work, List<Column> given, boolean deleting, Origins origins, Block block) {
        List<String> names = work.table().columnNames();
        this.block = block;
        this.deleting = deleting;
        this.origins = origins;
        this.columns = work.columns();
        this.targets = given.stream().map(Column::name).mapToInt(names::indexOf).toArray();
        this.key = work.table().key().stream().mapToInt(names::indexOf).toArray();
        this.converters = new Converter[columns.size()];
        this.textCoders = new TextCoder[columns.size()];
        for (int index = 0; index < columns.size(); index++) {
            StoredColumn column = columns.get(index);
            if (column.type().isText()) {
                textCoders[index] =
                        new TextCoder(work.transaction().appender(work.table().name(), column));
            } else {
                converters[index] = Converter.to(column.type(), work.model().timezone());
            }
        }
    }

    void setSource(int index) {
        source = index;
    }

    /** Sets the batch number of the rows that follow. */
    void setBatch(long number) {
        batch = number;
    }

    /** Sets a column that is not text to a stored value of its type. */
    void setStored(int column, long stored) {
        block.set(targets[column], stored);
    }

    @Override
    public void beginRow(long rowPosition) {
        position = rowPosition;
        deleted = deleting;
    }

    @Override
    public void setNull(int column) {
        block.set(targets[column], nullOf(targets[column]));
    }

    @Override
    public void set(int column, @Nullable Object value) {
        Converter converter = converters[targets[column]];
        if (value == null) {
            setNull(column);
        } else if (converter == null) {
            byte[] utf8 = Values.toText(value).getBytes(UTF_8);
            block.set(
                    targets[column], requireNonNull(textCoders[targets[column]]).code(utf8, 0, utf8.length));
        } else {
            try {
                setStored(column, converter.of(value));
            } catch (UnfitValueException e) {
                throw unfit(column, Values.toText(value), e);
            }
        }
    }

    @Override
    public void setLong(int column, long value) {
        Converter converter = converters[targets[column]];
        if (converter == null) {
            set(column, value);
            return;
        }
        try {
            setStored(column, converter.ofLong(value));
        } catch (UnfitValueException e) {
            throw unfit(column, Long.toString(value), e);
        }
    }

    @Override
    public void markDeleted() {
        deleted = true;
    }

    @Override
    public void endRow() {
        long origin = Origins.pack(source, position, deleted);
        for (int column : key) {
            if (block.get(column) == nullOf(column)) {
                throw refuse(column, "the cell is empty, and a key cannot be NULL");
            }
        }
        if (deleted) {
            clearAllButKey();
        }
        block.endRow(batch, origin);
    }

    @Override
    public void write(TextCells cells) {
        for (int row = 0; row < cells.rows(); ) {
            int count = Math.min(cells.rows() - row, block.room());
            if (deleting || !convertColumns(cells, row, count)) {
                writeSingly(cells, row, count);
            } else {
                long[] rowOrigins = block.origins();
                for (int i = 0; i < count; i++) {
                    rowOrigins[block.count() + i] = Origins.pack(source, cells.position(row + i), false);
                }
                block.endRows(count, batch);
            }
            row += count;
        }
    }

    void flush() {
        block.flush();
    }

    /** Returns false if a row has a fault, which writing the rows singly then names. */
    private boolean convertColumns(TextCells cells, int firstRow, int count) {
        try {
            for (int column = 0; column < targets.length; column++) {
                int target = targets[column];
                int firstCell = cells.firstCell(column) + firstRow * cells.stride();
                Converter converter = converters[target];
                if (converter == null) {
                    requireNonNull(textCoders[target])
                            .codeAll(cells, firstCell, count, block.column(target), block.count());
                } else {
                    converter.convertAll(cells, firstCell, count, block.column(target), block.count());
                }
            }
        } catch (UnfitValueException e) {
            return false;
        }
        for (int column : key) {
            if (block.isComing(column, nullOf(column), count)) {
                return false;
            }
        }
        return true;
    }

    private void writeSingly(TextCells cells, int firstRow, int count) {
        for (int row = firstRow; row < firstRow + count; row++) {
            beginRow(cells.position(row));
            for (int column = 0; column < targets.length; column++) {
                int cell = cells.firstCell(column) + row * cells.stride();
                int start = cells.starts()[cell];
                int end = cells.ends()[cell];
                set(column, end == TextCells.NULL_END ? null : new String(cells.utf8(), start, end - start, UTF_8));
            }
            endRow();
        }
    }

    private void clearAllButKey() {
        for (int column = 0; column < columns.size(); column++) {
            if (!Ints.contains(key, column)) {
                block.set(column, nullOf(column));
            }
        }
    }

    private long nullOf(int target) {
        return converters[target] == null ? 0 : StoredValues.NULL;
    }

    private LaminaException unfit(int column, String value, UnfitValueException why) {
        String shown = Ascii.truncate(value, LONGEST_QUOTED, "...");
        return refuse(targets[column], "'" + shown.replaceAll("\\p{Cntrl}", "?") + "' " + why.getMessage());
    }

    private LaminaException refuse(int target, String why) {
        String row = origins.locate(Origins.pack(source, position, false));
        return new LaminaException(
                ErrorCode.BAD_INPUT, row + ", column " + columns.get(target).name() + ": " + why + ".");
    }
}
