package org.lamina.loader.value;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.lamina.loader.source.TextCells;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** Converts to integers, bigints and decimals. */
final class ExactConverter extends Converter {
    private static final Pattern THOUSANDS_POINT = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");

    /** From here on a spreadsheet saves a number as 1.23457E+11, which would turn many keys into one. */
    private static final double SHORTENED_FROM = 1e11;

    private final DataType type;
    private final int scale;
    private final long least;
    private final long greatest;

    ExactConverter(DataType type) {
        this.type = type;
        this.scale = type.scale();
        if (type.kind() == Kind.INTEGER) {
            greatest = Integer.MAX_VALUE;
            least = Integer.MIN_VALUE;
        } else {
            boolean narrow = type.kind() == Kind.DECIMAL && type.precision() <= Digits.MOST;
            greatest = narrow ? Digits.powerOfTen(type.precision()) - 1 : Long.MAX_VALUE;
            least = -greatest;
        }
    }

    @Override
    public long ofLong(long value) {
        return scale == 0 && value >= least && value <= greatest ? value : ofNumber(BigDecimal.valueOf(value));
    }

    /** Whole numbers are the most common cells by far, and get a loop that the compiler sees no other type in. */
    @Override
    public void convertAll(TextCells cells, int firstCell, int count, long[] out, int at) {
        if (scale > 0) {
            super.convertAll(cells, firstCell, count, out, at);
            return;
        }
        byte[] utf8 = cells.utf8();
        int[] starts = cells.starts();
        int[] ends = cells.ends();
        int stride = cells.stride();
        for (int i = 0, cell = firstCell; i < count; i++, cell += stride) {
            long number = Digits.parse(utf8, starts[cell], ends[cell]);
            out[at + i] = number >= 0 && number <= greatest ? number : ofUtf8(utf8, starts[cell], ends[cell]);
        }
    }

    @Override
    long ofUsualText(byte[] utf8, int from, int to) {
        boolean negative = utf8[from] == '-';
        int start = negative ? from + 1 : from;
        long size = scale == 0 ? Digits.parse(utf8, start, to) : scaled(utf8, start, to);
        if (size < 0 || size > greatest) {
            return UNUSUAL;
        }
        return negative ? -size : size;
    }

    @Override
    long ofText(String text) {
        if (scale == 0 && THOUSANDS_POINT.matcher(text).matches()) {
            throw new UnfitValueException("is not a whole number, or has a thousands separator: write digits only");
        }
        BigDecimal number = NumberText.parse(text);
        long stored = ofNumber(number);
        if (number.scale() < 0 && number.precision() > 1 && Math.abs(number.doubleValue()) >= SHORTENED_FROM) {
            throw new UnfitValueException("may have been rounded by a spreadsheet: write all its digits");
        }
        return stored;
    }

    @Override
    long ofObject(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return ofLong(((Number) value).longValue());
        }
        if (value instanceof Boolean flag) {
            return ofLong(flag ? 1 : 0);
        }
        return ofNumber(value instanceof BigDecimal decimal ? decimal : NumberText.parse(value.toString()));
    }

    private long scaled(byte[] utf8, int from, int to) {
        int point = NumberText.point(utf8, from, to);
        int places = Math.max(0, to - point - 1);
        if (places > scale || point - from + scale > Digits.MOST) {
            return -1;
        }
        return NumberText.unscaled(utf8, from, point, to) * Digits.powerOfTen(scale - places);
    }

    private long ofNumber(BigDecimal number) {
        if (number.scale() > scale && number.stripTrailingZeros().scale() > scale) {
            throw new UnfitValueException(
                    type.isWhole()
                            ? "is not a whole number"
                            : "has more decimal places than " + type + " holds, and is never rounded");
        }
        BigDecimal lowest = BigDecimal.valueOf(least, scale);
        BigDecimal highest = BigDecimal.valueOf(greatest, scale);
        if (number.compareTo(lowest) < 0 || number.compareTo(highest) > 0) {
            throw new UnfitValueException("is out of range: a column of type " + type + " holds "
                    + lowest.toPlainString() + " to " + highest.toPlainString());
        }
        return StoredValues.encode(number, DataType.decimal(DataType.MAX_PRECISION, scale));
    }
}
