package org.lamina.mdx.query;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellProperty;

/** Holds the colours, font and other styles of a cell to the types that clients are promised. */
final class StyleTypes {
    private static final long MOST_UNSIGNED_SHORT = 0xFFFF;
    private static final long MOST_UNSIGNED_INT = 0xFFFF_FFFFL;

    private StyleTypes() {}

    /** The value in the property's type, or a {@link CellError} if it has no equal there. */
    static @Nullable Object convert(CellProperty property, @Nullable Object value) {
        if (value == null || value instanceof CellError) {
            return value;
        }
        return switch (property) {
            case LANGUAGE, BACK_COLOR, FORE_COLOR, ACTION_TYPE, UPDATEABLE -> whole(property, value, MOST_UNSIGNED_INT);
            case FONT_SIZE -> whole(property, value, MOST_UNSIGNED_SHORT);
            case FONT_FLAGS -> whole(property, value, Integer.MAX_VALUE);
            case VALUE, FORMATTED_VALUE, FORMAT_STRING, CELL_ORDINAL, FONT_NAME -> value;
        };
    }

    private static @Nullable Object whole(CellProperty property, Object value, long most) {
        String text = value.toString().strip();
        if (text.isEmpty()) {
            return null;
        }
        try {
            long number = new BigDecimal(text).longValueExact();
            return number >= 0 && number <= most ? number : unfit(property, text, most);
        } catch (NumberFormatException | ArithmeticException notWhole) {
            return unfit(property, text, most);
        }
    }

    private static CellError unfit(CellProperty property, String text, long most) {
        return new CellError(property + " must be a whole number from 0 to " + most + ", not '" + text + "'.");
    }
}
