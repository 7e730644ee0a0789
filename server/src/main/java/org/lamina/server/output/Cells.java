package org.lamina.server.output;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;

/** The values that tables carry, and their one spelling in every format. */
public final class Cells {
    /** Every decimal is within this, so only very large or small doubles get an exponent. */
    private static final int MAX_PLAIN_SCALE = DataType.MAX_PRECISION;

    private Cells() {}

    /** Narrows any value to those that JSON carries exactly, so that a table is the same from a folder or a server. */
    public static @Nullable Object of(@Nullable Object value) {
        if (value == null || value instanceof Long || value instanceof BigDecimal || value instanceof Boolean) {
            return value;
        }
        if (value instanceof Double real && Double.isFinite(real)) {
            return BigDecimal.valueOf(real).stripTrailingZeros();
        }
        return value instanceof Integer whole ? Long.valueOf(whole) : Values.toText(value);
    }

    static String text(Object cell) {
        return cell instanceof BigDecimal number && Math.abs(number.scale()) <= MAX_PLAIN_SCALE
                ? number.toPlainString()
                : cell.toString();
    }

    static void write(@Nullable Object cell, JsonGenerator json) throws IOException {
        switch (cell) {
            case null -> json.writeNull();
            case Boolean truth -> json.writeBoolean(truth);
            case Number _ -> json.writeNumber(text(cell));
            default -> json.writeString(text(cell));
        }
    }
}
