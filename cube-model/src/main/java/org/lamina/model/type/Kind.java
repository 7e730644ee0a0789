package org.lamina.model.type;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** A type without its precision, and the Java class of its values. */
public enum Kind {
    BOOLEAN(Boolean.class),
    INTEGER(Long.class),
    BIGINT(Long.class),
    DECIMAL(BigDecimal.class),
    DOUBLE(Double.class),
    TEXT(String.class),
    DATE(LocalDate.class),
    /** Wall-clock time in the model's zone, to the microsecond. */
    TIMESTAMP(LocalDateTime.class);

    private final Class<?> valueClass;

    Kind(Class<?> valueClass) {
        this.valueClass = valueClass;
    }

    public Class<?> valueClass() {
        return valueClass;
    }
}
