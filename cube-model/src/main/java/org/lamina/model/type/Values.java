package org.lamina.model.type;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** The order and the plain spelling of values, whose classes {@link Kind} gives. */
public final class Values {
    /** Orders values of one type, with NULL last. */
    public static final Comparator<@Nullable Object> ORDER = Comparator.nullsLast(Values::compare);

    private Values() {}

    /** Compares two values of one type. Text goes by code point, which is the order of its UTF-8 bytes. */
    @SuppressWarnings("unchecked") // every value class is comparable with itself
    public static int compare(Object left, Object right) {
        if (left instanceof String text) {
            return compareText(text, (String) right);
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    /** The value as CAST to text gives it. */
    public static String toText(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(timestamp);
        }
        return value.toString();
    }

    private static int compareText(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
