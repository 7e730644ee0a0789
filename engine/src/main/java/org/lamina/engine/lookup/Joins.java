package org.lamina.engine.lookup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.lamina.engine.expression.Evaluator;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Expression.Input;
import org.lamina.model.expression.Expression.Matched;
import org.lamina.model.table.Reference;
import org.lamina.model.type.Kind;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Follows references in one snapshot: a snowflake becomes one array from a reference's codes to the far column. */
final class Joins {
    private static final int NO_ROW = -1;

    private record RowsKey(List<Object> stamp) {}

    private record ValuesKey(List<Object> stamp, boolean matched) {}

    private final Snapshot snapshot;
    private final LookupCache cache;

    Joins(Snapshot snapshot, LookupCache cache) {
        this.snapshot = snapshot;
        this.cache = cache;
    }

    /** The table that holds the last column of a path. */
    TableSnapshot owner(TableSnapshot table, ColumnPath path) {
        return path.isOwnColumn() ? table : owner(target(table, path.first()), path.rest());
    }

    /** Identifies everything that {@link #valuesByCode} reads for an input. */
    List<Object> stamp(TableSnapshot table, Input input) {
        List<Object> stamp = new ArrayList<>();
        TableSnapshot at = table;
        List<String> names = input.path().names();
        for (int hop = 0; hop < names.size(); hop++) {
            StoredColumn column = at.column(names.get(hop));
            stamp.add(column.id());
            if (column.coded()) {
                List<FileEntry> files = at.dictionary(column).files();
                stamp.add(files.isEmpty() ? "" : files.getLast().id());
            }
            if (hop + 1 < names.size() || input instanceof Matched) {
                String targetColumn = reference(at, column.name()).targetColumn();
                at = target(at, column.name());
                stamp.add(at.column(targetColumn).id());
                stamp.add(cache.summary(at).version());
            }
        }
        return stamp;
    }

    /** As an {@link Evaluator} would give them. */
    long[] valuesByCode(TableSnapshot table, Input input) {
        ValuesKey key = new ValuesKey(stamp(table, input), input instanceof Matched);
        return cache.get(key, long[].class, () -> computeByCode(table, input));
    }

    private long[] computeByCode(TableSnapshot table, Input input) {
        ColumnPath path = input.path();
        StoredColumn column = table.column(path.first());
        Dictionary dictionary = table.dictionary(column);
        long[] values = new long[dictionary.size() + 1];
        if (path.isOwnColumn() && input instanceof ColumnValue) {
            boolean text = column.type().isText();
            Arrays.setAll(values, code -> (text && code > 0) ? code : visible(dictionary.stored(code), column));
            return values;
        }
        int[] rows = rowsByCode(table, column);
        if (path.isOwnColumn()) {
            Arrays.setAll(values, code -> rows[code] == NO_ROW ? 0 : 1);
            return values;
        }
        long unmatched = input instanceof Matched ? 0 : StoredValues.NULL;
        Input rest = input instanceof Matched ? new Matched(path.rest()) : new ColumnValue(path.rest(), input.type());
        long[] byRow = valuesByRow(target(table, column.name()), rest);
        for (int code = 0; code < values.length; code++) {
            values[code] = rows[code] == NO_ROW ? unmatched : byRow[rows[code]];
        }
        return values;
    }

    private long[] valuesByRow(TableSnapshot table, Input input) {
        StoredColumn column = table.column(input.path().first());
        long[] values = storedByRow(table, column);
        if (column.coded()) {
            long[] byCode = valuesByCode(table, input);
            for (int row = 0; row < values.length; row++) {
                values[row] = byCode[(int) values[row]];
            }
        } else if (column.type().kind() == Kind.TIMESTAMP) {
            Arrays.setAll(values, row -> visible(values[row], column));
        }
        return values;
    }

    private int[] rowsByCode(TableSnapshot table, StoredColumn column) {
        RowsKey key = new RowsKey(stamp(table, new Matched(ColumnPath.of(column.name()))));
        return cache.get(key, int[].class, () -> join(table, column));
    }

    private int[] join(TableSnapshot table, StoredColumn column) {
        Dictionary keys = table.dictionary(column);
        TableSnapshot target = target(table, column.name());
        StoredColumn targetColumn =
                target.column(reference(table, column.name()).targetColumn());
        LongUnaryOperator codeOf = codeFinder(keys, target, targetColumn);
        long[] stored = storedByRow(target, targetColumn);
        int[] rows = new int[keys.size() + 1];
        Arrays.fill(rows, NO_ROW);
        for (int row = 0; row < stored.length; row++) {
            int code = stored[row] == targetColumn.storedNull() ? 0 : (int) codeOf.applyAsLong(stored[row]);
            if (code != 0) {
                if (rows[code] != NO_ROW) {
                    throw new LaminaException(
                            ErrorCode.BAD_INPUT,
                            "Table " + target.name() + " has two rows with " + targetColumn.name() + " "
                                    + keys.value(code) + ", so " + table.name() + " cannot refer to it.");
                }
                rows[code] = row;
            }
        }
        return rows;
    }

    private static LongUnaryOperator codeFinder(Dictionary keys, TableSnapshot target, StoredColumn targetColumn) {
        if (!targetColumn.coded()) {
            return keys::find;
        }
        Dictionary targetKeys = target.dictionary(targetColumn);
        return targetColumn.type().isText()
                ? code -> keys.find(targetKeys.utf8((int) code))
                : code -> keys.find(targetKeys.stored((int) code));
    }

    private static long[] storedByRow(TableSnapshot table, StoredColumn column) {
        long[] stored = new long[Math.toIntExact(table.rows())];
        int filled = 0;
        for (Segment segment : table.segments()) {
            System.arraycopy(segment.column(column).readAll(segment.rows()), 0, stored, filled, segment.rows());
            filled += segment.rows();
        }
        return stored;
    }

    private static long visible(long stored, StoredColumn column) {
        return column.type().kind() == Kind.TIMESTAMP ? stored & ~1L : stored;
    }

    private TableSnapshot target(TableSnapshot table, String column) {
        return snapshot.table(reference(table, column).table());
    }

    private static Reference reference(TableSnapshot table, String column) {
        return table.table().reference(column).orElseThrow();
    }
}
