package org.lamina.benchmarks.random;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.lamina.benchmarks.peer.DuckDb;

/** The types of column, each with values that tend to go wrong. */
enum ColumnType {
    SMALL("integer"),
    /** A few thousand of these add up to more than a long holds. */
    HUGE("bigint"),
    MONEY("decimal(12,2)"),
    RATE("decimal(5,4)"),
    /** Eighths, which add up to the same in any order. */
    DOUBLE("double"),
    TEXT("text"),
    BOOLEAN("boolean"),
    DATE("date"),
    TIMESTAMP("timestamp");

    private static final LocalDate NEW_YEAR = LocalDate.of(2024, 1, 1);
    private static final List<String> TEXTS = List.of(
            "a",
            "A",
            "ab",
            "b",
            "B ",
            " b",
            "10",
            "9",
            "null",
            "it's",
            "x,y",
            "say \"no\"",
            "a]b",
            "<&>",
            "50%",
            "a_b",
            "\u00e9",
            "\u0131",
            "\uff5e",
            "\ud83d\ude00");

    private final String sql;

    ColumnType(String sql) {
        this.sql = sql;
    }

    String sql() {
        return sql;
    }

    boolean isNumber() {
        return compareTo(DOUBLE) <= 0;
    }

    boolean isMoment() {
        return this == DATE || this == TIMESTAMP;
    }

    /** A value as a file would have it. A timestamp has no zone. */
    String draw(Dice dice) {
        return switch (this) {
            case SMALL -> Long.toString(dice.oneIn(30) ? dice.within(70_000) : dice.between(-2, 6));
            case HUGE ->
                Long.toString(dice.oneIn(2) ? dice.within(3) : dice.between(-1, 2) * 4_000_000_000_000_000_000L);
            case MONEY ->
                BigDecimal.valueOf(dice.oneIn(2) ? 25 * dice.within(6) : dice.within(99_999_999), 2)
                        .toPlainString();
            case RATE -> BigDecimal.valueOf(1_111 * dice.within(9), 4).toPlainString();
            case DOUBLE -> Double.toString(dice.within(24) / 8.0);
            case TEXT -> dice.oneOf(TEXTS);
            case BOOLEAN -> Boolean.toString(dice.oneIn(2));
            case DATE -> day(dice).toString();
            case TIMESTAMP ->
                day(dice) + " " + dice.oneOf("00:00:00", "23:59:59.999999", "02:30:00", "12:00:00.5", "21:15:07");
        };
    }

    /** The value of a key, which is different for each number. */
    String key(int number) {
        return switch (this) {
            case SMALL -> Integer.toString(number - 1);
            case HUGE -> Long.toString(number * 1_000_000_007L);
            case MONEY -> BigDecimal.valueOf(number * 50L, 2).toPlainString();
            case TEXT -> TEXTS.get(number % TEXTS.size()) + "#" + number / TEXTS.size();
            case DATE -> NEW_YEAR.plusDays(number - 3).toString();
            default -> throw new IllegalArgumentException("No key is " + this);
        };
    }

    String literal(String value) {
        return switch (this) {
            case TEXT -> DuckDb.literal(value);
            case DATE, TIMESTAMP -> sql + " '" + value + "'";
            default -> value.startsWith("-") ? "(" + value + ")" : value;
        };
    }

    /** Near the ends of a year, of a leap February and of a quarter, where Europe also changes its clocks. */
    private static LocalDate day(Dice dice) {
        return dice.oneIn(40)
                ? LocalDate.of(1969, 12, 31)
                : NEW_YEAR.plusDays(dice.oneOf(List.of(0, 60, 91)) + dice.between(-2, 1));
    }
}
