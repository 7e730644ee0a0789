package org.lamina.clients.jdbc.wire;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;

/** Lamina's types as JDBC describes them, in the order of their codes there. */
public enum FieldType {
    BIGINT(Types.BIGINT, Long.class, 19, 0),
    DECIMAL(Types.DECIMAL, BigDecimal.class, 38, 18),
    INTEGER(Types.INTEGER, Integer.class, 10, 0),
    DOUBLE(Types.DOUBLE, Double.class, 17, 0),
    VARCHAR(Types.VARCHAR, String.class, Integer.MAX_VALUE, 0),
    BOOLEAN(Types.BOOLEAN, Boolean.class, 1, 0),
    DATE(Types.DATE, Date.class, 10, 0),
    TIMESTAMP(Types.TIMESTAMP, Timestamp.class, 26, 6);

    /** One of {@link Types}. */
    public final int code;

    public final Class<?> javaClass;

    /** The most digits or characters. */
    public final int size;

    public final int maxScale;

    FieldType(int code, Class<?> javaClass, int size, int maxScale) {
        this.code = code;
        this.javaClass = javaClass;
        this.size = size;
        this.maxScale = maxScale;
    }

    public boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }
}
