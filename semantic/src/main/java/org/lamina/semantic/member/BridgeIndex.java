package org.lamina.semantic.member;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/**
 * What the keys of a bridge lead to. Each distinct combination of some values is a target, and keys that lead to the
 * same targets share a group, so a query's work on them grows with the groups and not with the bridge.
 */
public final class BridgeIndex {
    /** The group of a key that the bridge lacks. It leads to the first target, whose values are all NULL. */
    public static final int STRAYS = 0;

    private final DataType keyType;
    private final Long2IntOpenHashMap groupByCode = new Long2IntOpenHashMap();
    private final Object2IntOpenHashMap<Object> groupByText = new Object2IntOpenHashMap<>();
    private final List<IntList> groups = new ArrayList<>(List.of(IntList.of(0)));
    private final IntArrayList keyCounts = IntArrayList.of(0);
    private final Batch targets;

    /** The rows are distinct, and their first column is the key. */
    BridgeIndex(Batch rows, MemoryBudget budget) {
        ResultColumn keys = rows.columns().get(0);
        List<ResultColumn> values = rows.columns().subList(1, rows.columns().size());
        keyType = keys.type();
        IntList firstRows = new IntArrayList();
        int[] targetOfRow = number(values, rows.rows(), firstRows, budget);
        targets = new Batch(
                firstRows.size() + 1,
                values.stream().map(column -> pick(column, firstRows)).toList());
        IntList rowsOfKeys = new IntArrayList();
        int[] keyOfRow = number(List.of(keys), rows.rows(), rowsOfKeys, budget);
        int[] last = new int[rowsOfKeys.size()];
        Arrays.fill(last, -1);
        int[] previous = new int[rows.rows()];
        for (int row = 0; row < previous.length; row++) {
            previous[row] = last[keyOfRow[row]];
            last[keyOfRow[row]] = row;
        }
        Object2IntOpenHashMap<IntList> known = new Object2IntOpenHashMap<>();
        for (int lastRow : last) {
            if (!keys.isNull(lastRow)) {
                IntList group = new IntArrayList(2);
                for (int row = lastRow; row >= 0; row = previous[row]) {
                    group.add(targetOfRow[row] + 1);
                }
                group.sort(null);
                addKey(keys, lastRow, group, known);
            }
        }
    }

    public Batch targets() {
        return targets;
    }

    public int groupCount() {
        return groups.size();
    }

    /** Rows of {@link #targets()}. */
    public IntList targetsOf(int group) {
        return groups.get(group);
    }

    public int group(ResultColumn keys, int row) {
        return keyType.isText() ? groupByText.getInt(keys.value(row)) : groupByCode.get(keys.identity(row));
    }

    public int countKeys(IntPredicate ofGroup) {
        return IntStream.range(0, groups.size())
                .filter(ofGroup)
                .map(keyCounts::getInt)
                .sum();
    }

    /** The keys of some groups, each as a tuple. */
    public List<List<@Nullable Object>> keys(IntPredicate ofGroup) {
        List<List<@Nullable Object>> keys = new ArrayList<>();
        groupByText.object2IntEntrySet().fastForEach(entry -> {
            if (ofGroup.test(entry.getIntValue())) {
                keys.add(Collections.<@Nullable Object>singletonList(entry.getKey()));
            }
        });
        groupByCode.long2IntEntrySet().fastForEach(entry -> {
            if (ofGroup.test(entry.getIntValue())) {
                keys.add(Collections.singletonList(StoredValues.decode(entry.getLongKey(), keyType)));
            }
        });
        return keys;
    }

    private void addKey(ResultColumn keys, int row, IntList group, Object2IntOpenHashMap<IntList> known) {
        int number = known.getOrDefault(group, groups.size());
        if (number == groups.size()) {
            known.put(group, number);
            groups.add(group);
            keyCounts.add(0);
        }
        keyCounts.elements()[number]++;
        if (keyType.isText()) {
            groupByText.put(keys.value(row), number);
        } else {
            groupByCode.put(keys.identity(row), number);
        }
    }

    /** Numbers the distinct combinations of some columns, and lists the first row of each. */
    private static int[] number(List<ResultColumn> columns, int rows, IntList firstRows, MemoryBudget budget) {
        KeyTable table = new KeyTable(columns.size(), budget);
        long[][] words = new long[columns.size()][1];
        int[] numbers = new int[rows];
        for (int row = 0; row < rows; row++) {
            for (int place = 0; place < words.length; place++) {
                words[place][0] = columns.get(place).identity(row);
            }
            numbers[row] = table.add(words, 0);
            if (numbers[row] == firstRows.size()) {
                firstRows.add(row);
            }
        }
        return numbers;
    }

    /** A NULL, and then the values of some rows. */
    private static ResultColumn pick(ResultColumn column, IntList rows) {
        List<@Nullable Object> values = new ArrayList<>();
        values.add(null);
        rows.forEach(row -> values.add(column.value(row)));
        return new ListedColumn(column.type(), values);
    }
}
