package org.lamina.semantic.cell;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.semantic.member.ListedColumn;

/** Combines the engine's values of one measure into cells that several of its rows count in. */
abstract sealed class Totals {
    /** Cells are numbered from 0 in the order in which they first come. */
    abstract void add(int cell, int row, int sign);

    abstract @Nullable Object value(int cell);

    /** What the engine has to compute for each row. A distinct count needs its values as a key instead. */
    static List<Aggregation> parts(Aggregation measure) {
        return switch (measure.aggregator()) {
            case DISTINCT_COUNT -> List.of();
            case AVG ->
                List.of(
                        new Aggregation(Aggregator.SUM, measure.argument()),
                        new Aggregation(Aggregator.COUNT, measure.argument()));
            default -> List.of(measure);
        };
    }

    static Totals of(Aggregation measure, CubeQuery query, CubeResult result, MemoryBudget budget) {
        List<ResultColumn> parts = parts(measure).stream()
                .map(part -> result.measures().get(query.measures().indexOf(part)))
                .toList();
        return switch (measure.aggregator()) {
            case SUM -> new Reduced(parts.get(0), Totals::plus, true);
            case COUNT -> new Reduced(parts.get(0), Totals::plus, false);
            case MIN -> new Reduced(parts.get(0), BinaryOperator.minBy(Values::compare), false);
            case MAX -> new Reduced(parts.get(0), BinaryOperator.maxBy(Values::compare), false);
            case AVG ->
                new Average(
                        new Reduced(parts.get(0), Totals::plus, false), new Reduced(parts.get(1), Totals::plus, false));
            case DISTINCT_COUNT ->
                new Distinct(result.keys().get(query.groupBy().indexOf(measure.argument())), budget);
        };
    }

    ResultColumn column(DataType type, int cells) {
        List<@Nullable Object> values = new ArrayList<>(cells);
        for (int cell = 0; cell < cells; cell++) {
            values.add(value(cell));
        }
        return new ListedColumn(type, values);
    }

    private static Object plus(Object one, Object other) {
        if (one instanceof Long whole) {
            return exact(() -> Math.addExact(whole, (Long) other));
        }
        return one instanceof BigDecimal decimal
                ? decimal.add((BigDecimal) other)
                : (Object) ((Double) one + (Double) other);
    }

    private static Object negate(Object value) {
        if (value instanceof Long whole) {
            return -whole;
        }
        return value instanceof BigDecimal decimal ? decimal.negate() : (Object) (0 - (Double) value);
    }

    private static Long exact(LongSupplier sum) {
        try {
            return sum.getAsLong();
        } catch (ArithmeticException e) {
            throw new LaminaException(ErrorCode.BAD_VALUE, "A sum is too large for a bigint.", e);
        }
    }

    private static final class Reduced extends Totals {
        private final ResultColumn column;
        private final BinaryOperator<Object> combine;
        private final boolean signed;
        private final List<@Nullable Object> values = new ArrayList<>();

        /** A row mostly goes to several cells in turn, so it is decoded once. */
        private int lastRow = -1;

        private @Nullable Object lastValue;

        Reduced(ResultColumn column, BinaryOperator<Object> combine, boolean signed) {
            this.column = column;
            this.combine = combine;
            this.signed = signed;
        }

        @Override
        void add(int cell, int row, int sign) {
            if (row != lastRow) {
                lastRow = row;
                lastValue = column.value(row);
            }
            if (cell == values.size()) {
                values.add(null);
            }
            if (lastValue != null && (!signed || sign != 0)) {
                Object value = signed && sign < 0 ? negate(lastValue) : lastValue;
                Object before = values.get(cell);
                values.set(cell, before == null ? value : combine.apply(before, value));
            }
        }

        @Override
        @Nullable
        Object value(int cell) {
            return values.get(cell);
        }
    }

    private static final class Average extends Totals {
        private final Totals sum;
        private final Totals count;

        Average(Totals sum, Totals count) {
            this.sum = sum;
            this.count = count;
        }

        @Override
        void add(int cell, int row, int sign) {
            sum.add(cell, row, sign);
            count.add(cell, row, sign);
        }

        @Override
        @Nullable
        Object value(int cell) {
            return sum.value(cell) instanceof Number total && count.value(cell) instanceof Long number
                    ? (Object) (total.doubleValue() / number)
                    : null;
        }
    }

    private static final class Distinct extends Totals {
        private final ResultColumn column;
        private final KeyTable seen;
        private final long[][] pair = new long[2][1];
        private final Int2LongOpenHashMap counts = new Int2LongOpenHashMap();

        Distinct(ResultColumn column, MemoryBudget budget) {
            this.column = column;
            this.seen = new KeyTable(2, budget);
        }

        @Override
        void add(int cell, int row, int sign) {
            pair[0][0] = cell;
            pair[1][0] = column.identity(row);
            int before = seen.size();
            if (!column.isNull(row) && seen.add(pair, 0) == before) {
                counts.addTo(cell, 1);
            }
        }

        @Override
        Object value(int cell) {
            return counts.get(cell);
        }
    }
}
