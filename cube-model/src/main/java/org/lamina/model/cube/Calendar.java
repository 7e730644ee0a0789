package org.lamina.model.cube;

import static org.lamina.model.expression.Expressions.call;
import static org.lamina.model.expression.Expressions.literal;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.lamina.model.cube.Level.Period;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;

/**
 * Periods that follow from a date. Each is defined twice: as an expression, which groups the facts, and as a function,
 * which lists the periods that have none. The first unit of every calendar is keyed by the number of its year.
 *
 * @param date read from the dimension's table
 * @param firstMonth the month in which a year starts
 */
public record Calendar(Expression date, Scheme scheme, Month firstMonth) {
    private static final int MONTHS_PER_QUARTER = 3;
    private static final int MONTHS_PER_YEAR = 12;

    /** How a year is divided. */
    public enum Scheme {
        /** 2024, 2024-Q1, 2024-01, 2024-01-15. */
        STANDARD,
        /** As the standard, with each year named for the one in which it ends. */
        FISCAL,
        /** 2024, 2024-W03, 2024-01-15. */
        ISO_WEEKS
    }

    /** A level, and the key and name of the member that a day belongs to. */
    public record Unit(Level level, Function<LocalDate, Object> key, Function<LocalDate, Object> name) {}

    public List<Unit> units() {
        return switch (scheme) {
            case STANDARD -> List.of(year(), quarter(), month(), day());
            case FISCAL -> List.of(fiscalYear(), fiscalQuarter(), month(), day());
            case ISO_WEEKS -> List.of(isoYear(), week(), day());
        };
    }

    /** The days of the year that has this number, in order. */
    public List<LocalDate> days(long year) {
        Function<LocalDate, Object> yearOf = units().get(0).key();
        LocalDate first = LocalDate.of(Math.toIntExact(year), 1, 1);
        return first.minusYears(1)
                .datesUntil(first.plusYears(1).plusWeeks(1))
                .filter(day -> yearOf.apply(day).equals(year))
                .toList();
    }

    private Unit year() {
        return keyed("Year", Period.YEAR, call(Operator.YEAR, date), day -> (long) day.getYear());
    }

    private Unit quarter() {
        Expression start = call(Operator.START_OF_QUARTER, date);
        Expression name =
                call(Operator.CONCAT, call(Operator.YEAR, start), literal("-Q"), call(Operator.QUARTER, start));
        return new Unit(
                Level.of("Quarter", start, name, Period.QUARTER),
                day -> day.with(IsoFields.DAY_OF_QUARTER, 1),
                day -> day.getYear() + "-Q" + day.get(IsoFields.QUARTER_OF_YEAR));
    }

    private Unit month() {
        Expression start = call(Operator.START_OF_MONTH, date);
        int length = "yyyy-mm".length();
        Expression name = call(Operator.SUBSTRING, Expressions.cast(start, DataType.TEXT), literal(1), literal(length));
        return new Unit(
                Level.of("Month", start, name, Period.MONTH),
                day -> day.withDayOfMonth(1),
                day -> day.toString().substring(0, length));
    }

    private Unit day() {
        return keyed("Day", Period.DAY, date, day -> day);
    }

    private Unit fiscalYear() {
        Expression year = call(Operator.ADD, call(Operator.YEAR, date), wholeParts(shiftedMonth(), MONTHS_PER_YEAR));
        return keyed("Fiscal Year", Period.YEAR, year, day ->
                (long) day.plusMonths(shift()).getYear());
    }

    private Unit fiscalQuarter() {
        Expression monthOfYear = call(Operator.REMAINDER, shiftedMonth(), literal(MONTHS_PER_YEAR));
        Expression number = call(Operator.ADD, wholeParts(monthOfYear, MONTHS_PER_QUARTER), literal(1));
        Expression year = fiscalYear().level().key();
        Function<LocalDate, LocalDate> shifted = day -> day.plusMonths(shift());
        return new Unit(
                Level.of(
                        "Fiscal Quarter",
                        call(Operator.ADD, call(Operator.MULTIPLY, year, literal(10)), number),
                        call(Operator.CONCAT, year, literal("-Q"), number),
                        Period.QUARTER),
                shifted.andThen(day -> day.getYear() * 10L + day.get(IsoFields.QUARTER_OF_YEAR)),
                shifted.andThen(quarter().name()));
    }

    private Unit isoYear() {
        return keyed(
                "ISO Year", Period.YEAR, call(Operator.ISO_YEAR, date), day -> day.getLong(IsoFields.WEEK_BASED_YEAR));
    }

    private Unit week() {
        Expression monday = call(Operator.START_OF_WEEK, date);
        Expression past100 = call(Operator.ADD, call(Operator.ISO_WEEK, monday), literal(100));
        Expression twoDigits = call(Operator.SUBSTRING, Expressions.cast(past100, DataType.TEXT), literal(2));
        Expression name = call(Operator.CONCAT, call(Operator.ISO_YEAR, monday), literal("-W"), twoDigits);
        return new Unit(
                Level.of("Week", monday, name, Period.WEEK),
                day -> day.with(DayOfWeek.MONDAY),
                day -> String.format(
                        Locale.ROOT,
                        "%d-W%02d",
                        day.get(IsoFields.WEEK_BASED_YEAR),
                        day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)));
    }

    /** The months by which the fiscal year is ahead of the calendar year that it is named for. */
    private int shift() {
        return (MONTHS_PER_YEAR + 1 - firstMonth.getValue()) % MONTHS_PER_YEAR;
    }

    /** The month of the shifted date, counted from 0 at the start of the unshifted year. */
    private Expression shiftedMonth() {
        return call(Operator.ADD, call(Operator.MONTH, call(Operator.START_OF_MONTH, date)), literal(shift() - 1));
    }

    private static Expression wholeParts(Expression number, int size) {
        return Expressions.cast(call(Operator.FLOOR, call(Operator.DIVIDE, number, literal(size))), DataType.BIGINT);
    }

    private static Unit keyed(String name, Period period, Expression key, Function<LocalDate, Object> keyOfDay) {
        return new Unit(Level.of(name, key, key, period), keyOfDay, keyOfDay);
    }
}
