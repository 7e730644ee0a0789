package org.lamina.model.expression;

import org.lamina.model.type.DataType;

/** One value computed from many rows. As in SQL, NULLs are skipped, and with no value only the counts are not NULL. */
public record Aggregation(Aggregator aggregator, Expression argument) {
    /** COUNT(*). */
    public static final Aggregation COUNT_ROWS = new Aggregation(Aggregator.COUNT, Expressions.TRUE);

    public Aggregation {
        if ((aggregator == Aggregator.SUM || aggregator == Aggregator.AVG)
                && !argument.type().isNumeric()) {
            throw new IllegalArgumentException(aggregator + " needs a number, not " + argument.type());
        }
    }

    /** A sum of bigints or decimals is a decimal wide enough never to overflow; an average is a double. */
    public DataType type() {
        DataType input = argument.type();
        return switch (aggregator) {
            case COUNT, DISTINCT_COUNT -> DataType.BIGINT;
            case MIN, MAX -> input;
            case AVG -> DataType.DOUBLE;
            case SUM ->
                switch (input.kind()) {
                    case INTEGER -> DataType.BIGINT;
                    case DOUBLE -> DataType.DOUBLE;
                    default -> DataType.decimal(DataType.MAX_PRECISION, input.scale());
                };
        };
    }

    @Override
    public String toString() {
        return equals(COUNT_ROWS) ? "COUNT(*)" : aggregator + "(" + argument + ")";
    }
}
