package org.lamina.clients.jdbc;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A prepared statement. A parameter keeps the type of the value that it is set to, as a constant in its place would. */
final class LaminaPreparedStatement extends AvaticaPreparedStatement {
    private final Executions executions;
    private final Map<Integer, @Nullable Object> values = new TreeMap<>();

    LaminaPreparedStatement(
            LaminaConnection connection,
            Meta.@Nullable StatementHandle handle,
            Meta.Signature signature,
            int holdability)
            throws SQLException {
        super(connection, handle, signature, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY, holdability);
        this.executions = new Executions(connection, this);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        for (int index = 1; index <= getParameterCount(); index++) {
            if (!values.containsKey(index)) {
                throw Failures.of(Failures.NO_VALUE, "Parameter " + index + " has no value.");
            }
        }
        openResultSet = executions.run(getSignature().sql, new ArrayList<>(values.values()));
        return openResultSet;
    }

    @Override
    public boolean execute() throws SQLException {
        executeQuery();
        return true;
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        ResultSet result = super.getResultSet();
        return result == null || result.isClosed() ? null : result;
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        throw Failures.readOnly();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        throw Failures.readOnly();
    }

    @Override
    public void setEscapeProcessing(boolean enable) {}

    @Override
    public void setPoolable(boolean poolable) {}

    @Override
    public synchronized void cancel() {
        executions.cancel();
    }

    @Override
    protected void checkOpen() throws SQLException {
        Failures.checkOpen(this);
    }

    @Override
    protected void close_() {
        executions.cancel();
        super.close_();
    }

    @Override
    public void clearParameters() {
        values.clear();
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        checkOpen();
        if (index < 1 || index > getParameterCount()) {
            throw Failures.of(
                    Failures.NO_VALUE,
                    "The statement has " + getParameterCount() + " parameters, so none is number " + index + ".");
        }
        values.put(index, value == null ? null : Conversions.toWire(value));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        setObject(index, value == null ? null : Conversions.toSqlType(Conversions.toWire(value), sqlType));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        setObject(index, value, sqlType);
        Object converted = values.get(index);
        if (converted instanceof BigDecimal) {
            values.put(index, ((BigDecimal) converted).setScale(scale, RoundingMode.HALF_UP));
        }
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType) throws SQLException {
        setObject(index, value, sqlType.getVendorTypeNumber());
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                index,
                value == null
                        ? null
                        : Conversions.wallClock(value.getTime(), 0, calendar).toLocalDate());
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value == null ? null : Conversions.wallClock(value.getTime(), value.getNanos(), calendar));
    }

    /** Every setter that is not written out above comes here. */
    @Override
    protected AvaticaSite getSite(int index) throws SQLException {
        throw Failures.unsupported("parameters of this type");
    }
}
