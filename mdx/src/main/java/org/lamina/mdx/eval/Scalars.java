package org.lamina.mdx.eval;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;

/**
 * A value for each row of a block, at first empty. Numbers are not boxed. An exact one of up to 15 digits is held as the
 * nearest double and its scale, from which it is recovered without loss.
 */
public final class Scalars {
    private static final byte EMPTY = 0;
    private static final byte REAL = 1;
    private static final byte LOGICAL = 2;
    private static final byte OBJECT = 3;
    private static final byte LONG_EXACT = 4;
    private static final byte WHOLE = 5;

    /** Plus the scale. */
    private static final byte DECIMAL = 6;

    private static final double SHORT_LIMIT = 1e15;
    private static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, DataType.MAX_SCALE)
            .mapToDouble(scale -> Math.pow(10, scale))
            .toArray();

    private final byte[] kinds;
    private final double[] numbers;
    private @Nullable Object @Nullable [] objects;

    public Scalars(int size) {
        kinds = new byte[size];
        numbers = new double[size];
    }

    public static Scalars repeat(@Nullable Object value, int size) {
        Scalars one = new Scalars(1);
        one.set(0, value);
        return one.select(new int[size]);
    }

    public static Scalars of(int size, IntFunction<@Nullable Object> valueOfRow) {
        Scalars values = new Scalars(size);
        for (int row = 0; row < size; row++) {
            values.set(row, valueOfRow.apply(row));
        }
        return values;
    }

    public static Scalars logical(int size, IntPredicate holdsInRow) {
        Scalars values = new Scalars(size);
        for (int row = 0; row < size; row++) {
            values.setLogical(row, holdsInRow.test(row));
        }
        return values;
    }

    public int size() {
        return kinds.length;
    }

    public boolean isEmpty(int row) {
        return kinds[row] == EMPTY;
    }

    /** Whether it is text or a date. */
    public boolean isObject(int row) {
        return kinds[row] == OBJECT;
    }

    public boolean isExact(int row) {
        return kinds[row] >= LONG_EXACT;
    }

    /** 0 if empty, and 1 if true. */
    public double number(int row) {
        if (kinds[row] == OBJECT) {
            throw new LaminaException(ErrorCode.BAD_VALUE, "A number is needed, but the value is '" + text(row) + "'.");
        }
        return numbers[row];
    }

    public boolean isTrue(int row) {
        return number(row) != 0;
    }

    /** "" if empty. */
    public String text(int row) {
        Object value = value(row);
        if (value instanceof Double number && Double.isFinite(number)) {
            return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
        }
        return value == null ? "" : Values.toText(value);
    }

    public @Nullable Object value(int row) {
        return switch (kinds[row]) {
            case EMPTY -> null;
            case REAL -> numbers[row];
            case LOGICAL -> numbers[row] != 0;
            case OBJECT, LONG_EXACT -> requireNonNull(objects)[row];
            case WHOLE -> (long) numbers[row];
            default -> BigDecimal.valueOf(Math.round(numbers[row] * POWERS_OF_TEN[scale(row)]), scale(row));
        };
    }

    public void setNumber(int row, double number) {
        put(row, REAL, number);
    }

    public void setWhole(int row, int number) {
        put(row, WHOLE, number);
    }

    public void setLogical(int row, boolean holds) {
        put(row, LOGICAL, holds ? 1 : 0);
    }

    /** Sets a number of an exact type from its nearest double; false if it has too many digits for that. */
    public boolean setExact(int row, double number, DataType type) {
        return setShort(row, number, type.isWhole() ? WHOLE : (byte) (DECIMAL + type.scale()));
    }

    public void set(int row, @Nullable Object value) {
        switch (value) {
            case null -> put(row, EMPTY, 0);
            case Boolean holds -> setLogical(row, holds);
            case Long _, Integer _ -> setExact(row, (Number) value, WHOLE);
            case BigDecimal decimal
            when decimal.scale() <= DataType.MAX_SCALE ->
                setExact(row, decimal, (byte) (DECIMAL + Math.max(0, decimal.scale())));
            case Number number -> setNumber(row, number.doubleValue());
            default -> {
                put(row, OBJECT, 0);
                objects()[row] = value;
            }
        }
    }

    public void copy(int row, Scalars from, int fromRow) {
        put(row, from.kinds[fromRow], from.numbers[fromRow]);
        if (from.objects != null) {
            objects()[row] = from.objects[fromRow];
        }
    }

    /** Adds a value to that of a row, or takes it away. Empty counts as 0 unless both are, and exact stays exact. */
    public void add(int row, Scalars from, int fromRow, boolean subtract) {
        if (from.isEmpty(fromRow)) {
            return;
        }
        double sum = subtract ? number(row) - from.number(fromRow) : number(row) + from.number(fromRow);
        byte own = isEmpty(row) ? WHOLE : kinds[row];
        byte other = from.kinds[fromRow];
        if (own < LONG_EXACT || other < LONG_EXACT) {
            setNumber(row, sum);
            return;
        }
        byte kind = (byte) Math.max(own, other);
        double unit = POWERS_OF_TEN[Math.max(0, kind - DECIMAL)];
        boolean isShort = own != LONG_EXACT && other != LONG_EXACT && Math.abs(numbers[row]) * unit < SHORT_LIMIT;
        if (!isShort || !setShort(row, Math.rint(sum * unit) / unit, kind)) {
            BigDecimal term = from.decimal(fromRow);
            set(row, decimal(row).add(subtract ? term.negate() : term));
        }
    }

    public Scalars select(int[] rows) {
        Scalars selected = new Scalars(rows.length);
        for (int row = 0; row < rows.length; row++) {
            selected.copy(row, this, rows[row]);
        }
        return selected;
    }

    /** Puts the values of a smaller block at the rows that it was selected from. */
    public void scatter(int[] rows, Scalars from) {
        for (int row = 0; row < rows.length; row++) {
            copy(rows[row], from, row);
        }
    }

    public void paste(int start, Scalars from) {
        for (int row = 0; row < from.size(); row++) {
            copy(start + row, from, row);
        }
    }

    private BigDecimal decimal(int row) {
        Object value = value(row);
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        return value instanceof Number whole ? BigDecimal.valueOf(whole.longValue()) : BigDecimal.ZERO;
    }

    private void setExact(int row, Number number, byte kind) {
        if (!setShort(row, number.doubleValue(), kind)) {
            put(row, LONG_EXACT, number.doubleValue());
            objects()[row] = number;
        }
    }

    private boolean setShort(int row, double number, byte kind) {
        if (Math.abs(number) * POWERS_OF_TEN[Math.max(0, kind - DECIMAL)] >= SHORT_LIMIT) {
            return false;
        }
        put(row, kind, number + 0.0);
        return true;
    }

    private int scale(int row) {
        return kinds[row] - DECIMAL;
    }

    private void put(int row, byte kind, double number) {
        kinds[row] = kind;
        numbers[row] = number;
    }

    private @Nullable Object[] objects() {
        if (objects == null) {
            objects = new Object[kinds.length];
        }
        return objects;
    }
}
