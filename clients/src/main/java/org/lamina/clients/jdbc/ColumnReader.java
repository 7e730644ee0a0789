package org.lamina.clients.jdbc;

import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.jdbc.wire.FieldType;

/** The getters of one column. A number that does not fit its getter is an error. */
final class ColumnReader implements Cursor.Accessor {
    private final RemoteRows rows;
    private final ColumnMetaData column;

    ColumnReader(RemoteRows rows, ColumnMetaData column) {
        this.rows = rows;
        this.column = column;
    }

    @Override
    public boolean wasNull() {
        return rows.wasNull();
    }

    @Override
    public <T> @Nullable T getObject(Class<T> type) throws SQLException {
        Object value = value();
        Class<?> wanted = type.equals(Object.class) ? FieldType.valueOf(column.type.name).javaClass : type;
        return value == null ? null : type.cast(Conversions.toClass(value, wanted));
    }

    @Override
    public @Nullable Object getObject() throws SQLException {
        return getObject(Object.class);
    }

    @Override
    public @Nullable Object getObject(Map<String, Class<?>> map) throws SQLException {
        return getObject();
    }

    @Override
    public @Nullable String getString() throws SQLException {
        Object value = value();
        return value == null ? null : Conversions.text(value);
    }

    @Override
    public @Nullable String getNString() throws SQLException {
        return getString();
    }

    @Override
    public @Nullable Reader getCharacterStream() throws SQLException {
        String text = getString();
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream() throws SQLException {
        return getCharacterStream();
    }

    @Override
    public boolean getBoolean() throws SQLException {
        Object value = value();
        return value != null && Conversions.truth(value);
    }

    @Override
    public byte getByte() throws SQLException {
        return (byte) whole(Byte.MAX_VALUE);
    }

    @Override
    public short getShort() throws SQLException {
        return (short) whole(Short.MAX_VALUE);
    }

    @Override
    public int getInt() throws SQLException {
        return (int) whole(Integer.MAX_VALUE);
    }

    @Override
    public long getLong() throws SQLException {
        return whole(Long.MAX_VALUE);
    }

    @Override
    public float getFloat() throws SQLException {
        return (float) getDouble();
    }

    @Override
    public double getDouble() throws SQLException {
        Object value = value();
        return value == null ? 0 : Conversions.floating(value);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal() throws SQLException {
        Object value = value();
        return value == null ? null : Conversions.decimal(value);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
        BigDecimal value = getBigDecimal();
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public @Nullable Date getDate(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : Conversions.date(value, calendar);
    }

    @Override
    public @Nullable Time getTime(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : Conversions.time(value, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(@Nullable Calendar calendar) throws SQLException {
        Object value = value();
        return value == null ? null : Conversions.timestamp(value, calendar);
    }

    @Override
    public UByte getUByte() throws SQLException {
        throw cannotGive("an unsigned number");
    }

    @Override
    public UShort getUShort() throws SQLException {
        throw cannotGive("an unsigned number");
    }

    @Override
    public ULong getULong() throws SQLException {
        throw cannotGive("an unsigned number");
    }

    @Override
    public UInteger getUInt() throws SQLException {
        throw cannotGive("an unsigned number");
    }

    @Override
    public byte[] getBytes() throws SQLException {
        throw cannotGive("bytes");
    }

    @Override
    public InputStream getAsciiStream() throws SQLException {
        throw cannotGive("bytes");
    }

    @Override
    public InputStream getUnicodeStream() throws SQLException {
        throw cannotGive("bytes");
    }

    @Override
    public InputStream getBinaryStream() throws SQLException {
        throw cannotGive("bytes");
    }

    @Override
    public Ref getRef() throws SQLException {
        throw cannotGive("a Ref");
    }

    @Override
    public Blob getBlob() throws SQLException {
        throw cannotGive("a Blob");
    }

    @Override
    public Clob getClob() throws SQLException {
        throw cannotGive("a Clob");
    }

    @Override
    public NClob getNClob() throws SQLException {
        throw cannotGive("an NClob");
    }

    @Override
    public Array getArray() throws SQLException {
        throw cannotGive("an Array");
    }

    @Override
    public Struct getStruct() throws SQLException {
        throw cannotGive("a Struct");
    }

    @Override
    public URL getURL() throws SQLException {
        throw cannotGive("a URL");
    }

    @Override
    public SQLXML getSQLXML() throws SQLException {
        throw cannotGive("an SQLXML");
    }

    private @Nullable Object value() throws SQLException {
        return rows.value(column.ordinal);
    }

    private long whole(long greatest) throws SQLException {
        Object value = value();
        return value == null ? 0 : Conversions.whole(value, greatest);
    }

    private SQLException cannotGive(String what) {
        return Failures.of(
                Failures.WRONG_TYPE,
                "Column '" + column.label + "' is a " + column.type.name + " and cannot be read as " + what + ".");
    }
}
