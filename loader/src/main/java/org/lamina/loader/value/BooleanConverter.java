package org.lamina.loader.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;

/** Converts to booleans. */
final class BooleanConverter extends Converter {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    @Override
    long ofUsualText(byte[] utf8, int from, int to) {
        if (Arrays.equals(utf8, from, to, TRUE, 0, TRUE.length)) {
            return 1;
        }
        return Arrays.equals(utf8, from, to, FALSE, 0, FALSE.length) ? 0 : UNUSUAL;
    }

    @Override
    long ofText(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> 1;
            case "false", "f", "no", "n", "0" -> 0;
            default -> throw new UnfitValueException("is not a boolean: write true or false");
        };
    }

    @Override
    long ofObject(Object value) {
        return ofText(value.toString());
    }
}
