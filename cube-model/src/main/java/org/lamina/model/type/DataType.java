package org.lamina.model.type;

import java.util.Locale;

/** The type of a column or an expression. Precision and scale are zero except for decimals. */
public record DataType(Kind kind, int precision, int scale) {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_SCALE = 18;

    public static final DataType BOOLEAN = new DataType(Kind.BOOLEAN, 0, 0);
    public static final DataType INTEGER = new DataType(Kind.INTEGER, 0, 0);
    public static final DataType BIGINT = new DataType(Kind.BIGINT, 0, 0);
    public static final DataType DOUBLE = new DataType(Kind.DOUBLE, 0, 0);
    public static final DataType TEXT = new DataType(Kind.TEXT, 0, 0);
    public static final DataType DATE = new DataType(Kind.DATE, 0, 0);
    public static final DataType TIMESTAMP = new DataType(Kind.TIMESTAMP, 0, 0);

    public DataType {
        if (kind == Kind.DECIMAL
                && (precision < 1
                        || precision > MAX_PRECISION
                        || scale < 0
                        || scale > Math.min(precision, MAX_SCALE))) {
            throw new IllegalArgumentException("decimal(" + precision + "," + scale + ") needs a precision from 1 to "
                    + MAX_PRECISION + " and a scale from 0 to the precision, at most " + MAX_SCALE);
        }
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale);
    }

    public boolean isWhole() {
        return kind == Kind.INTEGER || kind == Kind.BIGINT;
    }

    public boolean isExact() {
        return isWhole() || kind == Kind.DECIMAL;
    }

    public boolean isNumeric() {
        return isExact() || kind == Kind.DOUBLE;
    }

    public boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    public boolean isText() {
        return kind == Kind.TEXT;
    }

    /** Whether a value that fits both types is the same object in both, so that one can be a key to the other. */
    public boolean holdsSameValuesAs(DataType other) {
        return (isWhole() && other.isWhole()) || (kind == other.kind && scale == other.scale);
    }

    /** The type as a model spells it. */
    @Override
    public String toString() {
        return kind == Kind.DECIMAL
                ? "decimal(" + precision + "," + scale + ")"
                : kind.name().toLowerCase(Locale.ROOT);
    }
}
