package org.lamina.model.cube;

import java.util.List;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;

/** The levels of a calendar dimension. A period longer than a day is keyed by its year, or by its first day. */
public final class Calendar {
    private Calendar() {}

    /** Year 2024, Quarter 2024-Q1, Month 2024-01 and Day 2024-01-15. */
    public static List<Level> levels(Expression date) {
        Expression year = Expressions.call(Operator.YEAR, date);
        Expression quarter = Expressions.call(Operator.START_OF_QUARTER, date);
        Expression month = Expressions.call(Operator.START_OF_MONTH, date);
        Expression quarterName = Expressions.call(
                Operator.CONCAT,
                Expressions.call(Operator.YEAR, quarter),
                Expressions.literal("-Q"),
                Expressions.call(Operator.QUARTER, quarter));
        Expression monthName = Expressions.call(
                Operator.SUBSTRING,
                Expressions.cast(month, DataType.TEXT),
                Expressions.literal(1),
                Expressions.literal("yyyy-mm".length()));
        return List.of(
                new Level("Year", year, year, Level.Period.YEAR),
                new Level("Quarter", quarter, quarterName, Level.Period.QUARTER),
                new Level("Month", month, monthName, Level.Period.MONTH),
                new Level("Day", date, date, Level.Period.DAY));
    }
}
