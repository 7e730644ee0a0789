package org.lamina.loader.jdbc;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;

/** A column of a source: how its values are fetched, and how it is compared with a bound value. */
record SourceColumn(String name, String quoted, Form form) {
    /** The classes of SQL types that need different handling. */
    enum Form {
        WHOLE,
        DECIMAL,
        DATE,
        TIMESTAMP,
        ZONED_TIMESTAMP,
        PADDED_TEXT,
        /** A floating-point number, a boolean, or a value whose type may change from row to row. */
        OBJECT,
        TEXT
    }

    static SourceColumn of(SourceSession session, ResultSetMetaData columns, int index) throws SQLException {
        String name = columns.getColumnLabel(index);
        Form form = form(columns.getColumnType(index), String.valueOf(columns.getColumnTypeName(index)));
        SourceColumn declared = new SourceColumn(name, session.quoted(name), form);
        return session.hasTemporalTypes() || form == Form.TEXT
                ? declared
                : new SourceColumn(name, declared.quoted(), Form.OBJECT);
    }

    /** Whether the source orders this column as Lamina orders a column of the type. */
    boolean isOrderedAs(DataType type) {
        return switch (form) {
            case WHOLE, DECIMAL, OBJECT -> type.isExact();
            case DATE, TIMESTAMP, ZONED_TIMESTAMP -> type.isTemporal();
            case PADDED_TEXT, TEXT -> false;
        };
    }

    /** Gives times as {@code java.time} values, which the JVM's zone cannot shift. */
    @Nullable
    Object fetch(ResultSet row, int index) throws SQLException {
        return switch (form) {
            case WHOLE -> {
                long whole = row.getLong(index);
                yield row.wasNull() ? null : whole;
            }
            case DECIMAL -> row.getBigDecimal(index);
            case DATE -> row.getObject(index, LocalDate.class);
            case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
            case ZONED_TIMESTAMP -> row.getObject(index, OffsetDateTime.class);
            case PADDED_TEXT -> {
                String text = row.getString(index);
                yield text == null ? null : CharMatcher.is(' ').trimTrailingFrom(text);
            }
            case OBJECT -> {
                Object value = row.getObject(index);
                // By its digits, so that a real of 0.1 does not become 0.10000000149.
                yield value instanceof Float real ? Double.valueOf(real.toString()) : value;
            }
            case TEXT -> row.getString(index);
        };
    }

    /**
     * The operator for an upper limit. A database may round a bound value to the column's precision, so where that can
     * happen the limit itself is let in.
     */
    String below() {
        return form == Form.WHOLE || form == Form.DATE ? " < ?" : " <= ?";
    }

    /** A number or a time in the class of this column's values, rounded up if that class is coarser. */
    Object bindable(Object bound, ZoneId zone) {
        if (bound instanceof BigDecimal number && form != Form.DECIMAL) {
            return form == Form.WHOLE
                    ? (Object) number.setScale(0, RoundingMode.CEILING).longValueExact()
                    : number.doubleValue();
        }
        Object time = bound instanceof LocalDate date ? date.atStartOfDay() : bound;
        if (!(time instanceof LocalDateTime wallClock)) {
            return bound;
        }
        return switch (form) {
            case DATE -> wallClock.minusNanos(1).toLocalDate().plusDays(1);
            case ZONED_TIMESTAMP -> wallClock.atZone(zone).toOffsetDateTime();
            default -> wallClock;
        };
    }

    private static Form form(int type, String typeName) {
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Form.WHOLE;
            case Types.DECIMAL, Types.NUMERIC -> Form.DECIMAL;
            case Types.DATE -> Form.DATE;
            // PostgreSQL's driver gives both kinds the same type code.
            case Types.TIMESTAMP -> typeName.equals("timestamptz") ? Form.ZONED_TIMESTAMP : Form.TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Form.ZONED_TIMESTAMP;
            case Types.CHAR, Types.NCHAR -> Form.PADDED_TEXT;
            case Types.REAL, Types.FLOAT, Types.DOUBLE, Types.BIT, Types.BOOLEAN -> Form.OBJECT;
            default -> Form.TEXT;
        };
    }
}
