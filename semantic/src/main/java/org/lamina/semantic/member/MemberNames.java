package org.lamina.semantic.member;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.OptionalLong;
import org.lamina.model.Naming;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.store.file.StoredValues;

/** The text that stands for a key or a name, and the way back. */
public final class MemberNames {
    /** The key text of the member whose key is NULL. */
    public static final String NULL_KEY = "#null";

    private MemberNames() {}

    public static String text(Object value, Naming naming) {
        if (naming == Naming.MONDRIAN) {
            if (value instanceof BigDecimal decimal) {
                return decimal.stripTrailingZeros().toPlainString();
            }
            if (value instanceof LocalDateTime timestamp && timestamp.equals(timestamp.withNano(0))) {
                return Values.toText(timestamp) + ".0";
            }
        }
        String text = Values.toText(value);
        return value instanceof Double && text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    /** The stored form of a value that is not text, unless the text spells none. */
    static OptionalLong parse(String text, DataType type) {
        try {
            Object value = switch (type.kind()) {
                case BOOLEAN ->
                    text.equalsIgnoreCase("true")
                            ? Boolean.TRUE
                            : text.equalsIgnoreCase("false") ? Boolean.FALSE : null;
                case INTEGER, BIGINT -> new BigDecimal(text).longValueExact();
                // An exponent could stand for a number of any length.
                case DECIMAL -> text.matches("[-+]?[0-9.]+") ? new BigDecimal(text) : null;
                case DOUBLE -> Double.valueOf(text);
                case DATE -> LocalDate.parse(text.replaceFirst("[T ]00:00:00(\\.0+)?$", ""));
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
                case TEXT -> null;
            };
            return value == null ? OptionalLong.empty() : OptionalLong.of(StoredValues.encode(value, type));
        } catch (NumberFormatException | ArithmeticException | DateTimeException notOfThisType) {
            return OptionalLong.empty();
        }
    }
}
