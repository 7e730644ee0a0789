package org.lamina.loader.value;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;

/** Converts to dates and timestamps of the years 1 to 9999, in the model's zone. */
final class TimeConverter extends Converter {
    private static final int DATE_LENGTH = "2024-01-31".length();
    private static final int SECONDS_LENGTH = "2024-01-31 13:45:00".length();
    private static final int MICRO_DIGITS = 6;
    private static final long UNITS_PER_MICRO = StoredValues.TIMESTAMP_UNITS_PER_SECOND / 1_000_000;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    private final DataType type;
    private final ZoneId zone;

    TimeConverter(DataType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    @Override
    long ofUsualText(byte[] utf8, int from, int to) {
        if (type.kind() == Kind.DATE) {
            return to - from == DATE_LENGTH ? isoDay(utf8, from) : UNUSUAL;
        }
        if (to - from < SECONDS_LENGTH || (utf8[from + DATE_LENGTH] != ' ' && utf8[from + DATE_LENGTH] != 'T')) {
            return UNUSUAL;
        }
        long day = isoDay(utf8, from);
        long second = secondOfDay(utf8, from + DATE_LENGTH + 1);
        long micros = micros(utf8, from + SECONDS_LENGTH, to);
        if (day == UNUSUAL || second < 0 || micros < 0) {
            return UNUSUAL;
        }
        return day * StoredValues.TIMESTAMP_UNITS_PER_DAY
                + second * StoredValues.TIMESTAMP_UNITS_PER_SECOND
                + micros * UNITS_PER_MICRO;
    }

    @Override
    long ofText(String text) {
        return ofObject(TimeText.parse(text, type));
    }

    @Override
    long ofObject(Object value) {
        long timestamp;
        try {
            timestamp = timestamp(value);
        } catch (ArithmeticException | DateTimeException e) {
            throw outOfRange();
        }
        long day = StoredValues.dayOf(timestamp);
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw outOfRange();
        }
        if (type.kind() == Kind.TIMESTAMP) {
            return timestamp;
        }
        if (timestamp != day * StoredValues.TIMESTAMP_UNITS_PER_DAY) {
            throw new UnfitValueException("has a time of day, which a date would lose: make the column a timestamp");
        }
        return day;
    }

    private long timestamp(Object value) {
        if (value instanceof LocalDateTime wallClock) {
            return StoredValues.ofTimestamp(wallClock);
        }
        if (value instanceof LocalDate date) {
            return StoredValues.ofTimestamp(date.atStartOfDay());
        }
        if (value instanceof Instant instant) {
            return StoredValues.ofInstant(instant, zone);
        }
        if (value instanceof OffsetDateTime withOffset) {
            return StoredValues.ofInstant(withOffset.toInstant(), zone);
        }
        return timestamp(TimeText.parse(value.toString(), type));
    }

    private static long isoDay(byte[] utf8, int at) {
        int year = (int) Digits.parse(utf8, at, at + 4);
        int month = (int) Digits.parse(utf8, at + 5, at + 7);
        int day = (int) Digits.parse(utf8, at + 8, at + 10);
        boolean valid = utf8[at + 4] == '-'
                && utf8[at + 7] == '-'
                && year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return valid ? LocalDate.of(year, month, day).toEpochDay() : UNUSUAL;
    }

    private static long secondOfDay(byte[] utf8, int at) {
        long hour = Digits.parse(utf8, at, at + 2);
        long minute = Digits.parse(utf8, at + 3, at + 5);
        long second = Digits.parse(utf8, at + 6, at + 8);
        boolean valid = utf8[at + 2] == ':'
                && utf8[at + 5] == ':'
                && (hour | minute | second) >= 0
                && hour < 24
                && minute < 60
                && second < 60;
        return valid ? (hour * 60 + minute) * 60 + second : -1;
    }

    private static long micros(byte[] utf8, int point, int to) {
        if (point == to) {
            return 0;
        }
        int places = to - point - 1;
        if (utf8[point] != '.' || places > MICRO_DIGITS) {
            return -1;
        }
        return Digits.parse(utf8, point + 1, to) * Digits.powerOfTen(MICRO_DIGITS - places);
    }

    private static UnfitValueException outOfRange() {
        return new UnfitValueException("is outside the years 1 to 9999");
    }
}
