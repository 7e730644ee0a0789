package org.lamina.server.service;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Reads lengths of time as users write them. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,10}(?:\\.\\d{1,9})?)(ms|s|m|h|)");

    private Durations() {}

    /** As {@link #parse}, for a timeout. */
    public static Duration parseLimit(String text) {
        Duration limit = parse(text);
        if (limit.isZero()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST, "A timeout must be at least 1ms. Leave it out to have none.");
        }
        return limit;
    }

    /** Takes seconds, or a number with ms, s, m or h. */
    public static Duration parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "'" + text + "' is not a length of time, such as 30, 500ms, 90s, 5m or 2h.");
        }
        Duration unit = switch (parts.group(2)) {
            case "ms" -> Duration.ofMillis(1);
            case "m" -> Duration.ofMinutes(1);
            case "h" -> Duration.ofHours(1);
            default -> Duration.ofSeconds(1);
        };
        return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unit.toMillis()));
    }
}
