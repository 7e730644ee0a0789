package org.lamina.model.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.table.Table;
import org.lamina.model.table.Watermark;
import org.lamina.model.type.DataType;

/** Reads the {@code watermark:} of a {@code from:}, with the settings that go with it. */
final class WatermarkReader {
    private static final Pattern AMOUNT = Pattern.compile("([0-9]{1,12}) *([a-z]*?)s?");
    private static final long HOUR = 3600;
    private static final Map<String, Long> SECONDS =
            Map.of("second", 1L, "minute", 60L, "hour", HOUR, "day", 24 * HOUR);
    private static final long DEFAULT_WINDOW_ROWS = 1_000_000;
    private static final int DEFAULT_RECONCILED_DAYS = 14;

    private final DataType type;

    private WatermarkReader(DataType type) {
        this.type = type;
    }

    static Optional<Watermark> read(Section from, Table table) {
        if (from.find("watermark").isEmpty()) {
            for (String key : List.of("lookback", "window", "reconcile")) {
                from.find(key).ifPresent(setting -> {
                    throw setting.mistake("'" + key + "' needs a 'watermark'. Without one, the table is read whole.");
                });
            }
            return Optional.empty();
        }
        Setting setting = from.get("watermark");
        String column = setting.text();
        DataType type = setting.check(() -> table.column(column)).type();
        if (!type.isExact() && !type.isTemporal()) {
            throw setting.mistake(
                    "A watermark is an exact number, a date or a timestamp, but '" + column + "' is " + type + ".");
        }
        return Optional.of(new WatermarkReader(type).watermark(column, from));
    }

    private Watermark watermark(String column, Section from) {
        Optional<Setting> window = from.find("window");
        boolean inRows = window.isEmpty() || window.get().text().matches(".*rows?");
        long size = window.map(given -> inRows ? amount(given, Map.of("row", 1L), "50000 rows") : distance(given))
                .orElse(DEFAULT_WINDOW_ROWS);
        if (size == 0) {
            throw from.get("window").mistake("A window cannot be 0.");
        }
        long days = from.find("reconcile")
                .map(given -> amount(given, Map.of("", 1L, "day", 1L), "14 days"))
                .orElse((long) DEFAULT_RECONCILED_DAYS);
        long lookback = from.find("lookback").map(this::distance).orElseGet(this::defaultLookback);
        return new Watermark(column, lookback, size, inRows, (int) Math.min(days, Integer.MAX_VALUE));
    }

    /** Two hours cover the one that a source's clock repeats when summer time ends. */
    private long defaultLookback() {
        return switch (type.kind()) {
            case TIMESTAMP -> 2 * HOUR;
            case DATE -> 1;
            default -> 10_000;
        };
    }

    private long distance(Setting setting) {
        return switch (type.kind()) {
            case TIMESTAMP -> amount(setting, SECONDS, "30 seconds, 10 minutes, 2 hours or 1 day");
            case DATE -> amount(setting, Map.of("day", 1L), "3 days");
            default -> amount(setting, Map.of("", 1L), "1000");
        };
    }

    private long amount(Setting setting, Map<String, Long> units, String example) {
        if (setting.text().equals("0")) {
            return 0;
        }
        Matcher parts = AMOUNT.matcher(setting.text());
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit == null || (parts.group(2).isEmpty() && setting.text().endsWith("s"))) {
            throw setting.mistake("With a watermark of type " + type + ", write '" + setting.name() + "' like "
                    + example + ", not '" + setting.text() + "'.");
        }
        return Long.parseLong(parts.group(1)) * unit;
    }
}
