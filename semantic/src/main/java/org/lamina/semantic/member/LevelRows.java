package org.lamina.semantic.member;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.cube.Level;
import org.lamina.model.cube.Property;
import org.lamina.model.expression.Expression;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/**
 * One level's members in order of arrival, each identified by its parent's row and its key. Every value is one long: a
 * number in the level's pool for text, and otherwise its stored form.
 */
final class LevelRows {
    static final int NONE = -1;
    private static final long NULL = StoredValues.NULL;

    private final Level level;
    private final List<Expression> attributes;
    private final int nameIndex;
    private final int orderIndex;
    private final TextPool texts = new TextPool();
    private final RowKeys identities = new RowKeys();
    private final BitSet listed = new BitSet();
    /** The values of all attributes but the first, which is the key. */
    private final List<LongArrayList> values = new ArrayList<>();

    LevelRows(Level level) {
        this.level = level;
        this.attributes = attributes(level);
        this.nameIndex = attributes.indexOf(level.memberName());
        this.orderIndex = attributes.indexOf(level.order());
        attributes.stream().skip(1).forEach(attribute -> values.add(new LongArrayList()));
    }

    /** The distinct expressions that describe a level's members, starting with the key. */
    static List<Expression> attributes(Level level) {
        return Stream.of(
                        Stream.of(level.key(), level.memberName(), level.memberCaption(), level.order()),
                        level.parent().stream(),
                        level.operator().stream(),
                        level.properties().stream().map(Property::value))
                .flatMap(expressions -> expressions)
                .distinct()
                .toList();
    }

    Level level() {
        return level;
    }

    int size() {
        return identities.size();
    }

    /**
     * Adds the members that a batch names. Where rows disagree on an attribute of one member, the least value holds.
     *
     * @param rows for each row of the batch its parent's row, which is replaced with its own
     * @param columns one for each attribute
     * @param lists the rows of the batch whose members are to be listed
     */
    void add(int[] rows, List<ResultColumn> columns, IntPredicate lists) {
        long[] keys = codes(columns.get(0), rows.length, texts::add);
        Arrays.setAll(rows, i -> identities.add(rows[i], keys[i]));
        IntStream.range(0, rows.length).filter(lists).forEach(i -> listed.set(rows[i]));
        for (int attribute = 1; attribute < attributes.size(); attribute++) {
            LongArrayList known = values.get(attribute - 1);
            while (known.size() < size()) {
                known.add(NULL);
            }
            long[] codes = codes(columns.get(attribute), rows.length, texts::add);
            for (int i = 0; i < rows.length; i++) {
                if (compare(attribute, codes[i], known.getLong(rows[i]), false) < 0) {
                    known.set(rows[i], codes[i]);
                }
            }
        }
    }

    /** Replaces each parent's row with that of its child that has the key, or with {@link #NONE}. */
    void descend(int[] rows, ResultColumn keys) {
        long[] codes = codes(keys, rows.length, texts::find);
        Arrays.setAll(rows, i -> identities.find(rows[i], codes[i]));
    }

    int find(int parentRow, long keyCode) {
        return identities.find(parentRow, keyCode);
    }

    boolean isListed(int row) {
        return listed.get(row);
    }

    int parentRow(int row) {
        return identities.parent(row);
    }

    long keyCode(int row) {
        return identities.key(row);
    }

    /** The code of a key, given as the text that names it. */
    OptionalLong keyCode(String text) {
        DataType type = level.key().type();
        if (type.isText() && texts.find(text) != TextPool.ABSENT) {
            return OptionalLong.of(texts.find(text));
        }
        if (text.equals(MemberNames.NULL_KEY)) {
            return OptionalLong.of(NULL);
        }
        return type.isText() ? OptionalLong.empty() : MemberNames.parse(text, type);
    }

    /** In a parent-child level, the row that a member names as its parent, or {@link #NONE}. */
    int namedParent(int row) {
        long key = code(attributes.indexOf(level.parent().orElseThrow()), row);
        return key == NULL || key == keyCode(row) ? NONE : find(0, key);
    }

    @Nullable
    Object key(int row) {
        return value(0, row);
    }

    @Nullable
    Object name(int row) {
        return value(nameIndex, row);
    }

    @Nullable
    Object value(Expression attribute, int row) {
        return value(attributes.indexOf(attribute), row);
    }

    /** The order of siblings. */
    int compare(int one, int other, boolean nullsFirst) {
        int order = compare(orderIndex, code(orderIndex, one), code(orderIndex, other), nullsFirst);
        return order != 0 ? order : compare(0, keyCode(one), keyCode(other), nullsFirst);
    }

    void trim() {
        texts.finish(level.key().type().isText());
        identities.trim();
        values.forEach(LongArrayList::trim);
    }

    private long code(int attribute, int row) {
        return attribute == 0 ? keyCode(row) : values.get(attribute - 1).getLong(row);
    }

    private @Nullable Object value(int attribute, int row) {
        long code = code(attribute, row);
        DataType type = attributes.get(attribute).type();
        return code != NULL && type.isText()
                ? texts.text((int) code)
                : code == NULL ? null : StoredValues.decode(code, type);
    }

    private int compare(int attribute, long one, long other, boolean nullsFirst) {
        if (one == other) {
            return 0;
        }
        if (one == NULL || other == NULL) {
            return (one == NULL) == nullsFirst ? -1 : 1;
        }
        return attributes.get(attribute).type().isText()
                ? texts.compare((int) one, (int) other)
                : Long.compare(one, other);
    }

    private static long[] codes(ResultColumn column, int rows, ToIntFunction<String> numberOfText) {
        long[] codes = new long[rows];
        if (!column.type().isText()) {
            Arrays.setAll(codes, column::identity);
            return codes;
        }
        Long2LongOpenHashMap decoded = new Long2LongOpenHashMap();
        decoded.defaultReturnValue(NULL);
        for (int row = 0; row < rows; row++) {
            long identity = column.identity(row);
            codes[row] = decoded.get(identity);
            if (codes[row] == NULL && column.value(row) instanceof String text) {
                codes[row] = numberOfText.applyAsInt(text);
                decoded.put(identity, codes[row]);
            }
        }
        return codes;
    }
}
