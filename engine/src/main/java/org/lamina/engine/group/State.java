package org.lamina.engine.group;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.lookup.Classes;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.ExpressionText;
import org.lamina.model.type.Kind;
import org.lamina.store.file.Frame;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** An aggregation other than an average, ready to give each thread an evaluator and an accumulator. */
public final class State {
    private final Aggregation aggregation;
    private final Compiler compiler;
    private final String field;
    private Supplier<Evaluator> values;
    private Optional<Frame> range = Optional.empty();

    public State(Aggregation aggregation, TableLookups lookups, Compiler compiler) {
        this.aggregation = aggregation;
        this.compiler = compiler;
        this.field = fieldOf(aggregation);
        this.values = () -> compiler.compile(aggregation.argument());
        if (aggregation.aggregator() == Aggregator.DISTINCT_COUNT) {
            lookups.soleColumn(aggregation.argument()).ifPresent(column -> countDenseNumbers(column, lookups));
        }
    }

    /** The states that make up an aggregation: an average is a sum and a count. */
    public static List<Aggregation> partsOf(Aggregation aggregation) {
        Expression argument = aggregation.argument();
        return aggregation.aggregator() == Aggregator.AVG
                ? List.of(new Aggregation(Aggregator.SUM, argument), new Aggregation(Aggregator.COUNT, argument))
                : List.of(aggregation);
    }

    /** The column of an aggregate file that holds a state's partial values. */
    public static String fieldOf(Aggregation aggregation) {
        return aggregation.aggregator().name() + " " + ExpressionText.write(aggregation.argument());
    }

    public Aggregation aggregation() {
        return aggregation;
    }

    public String field() {
        return field;
    }

    /** Whether meeting a value once gives the same as meeting it often, so that an aggregate's keys can supply it. */
    public boolean ignoresRepeats() {
        return aggregation.aggregator() != Aggregator.SUM && aggregation.aggregator() != Aggregator.COUNT;
    }

    Evaluator newEvaluator() {
        return values.get();
    }

    Accumulator newAccumulator(long expectedRows, MemoryBudget budget) {
        Expression argument = aggregation.argument();
        return switch (aggregation.aggregator()) {
            case SUM -> argument.type().isExact() ? new ExactSum() : new DoubleSum();
            case COUNT -> new Count();
            case MIN -> new Extreme(false, argument.type(), compiler.decoder(argument));
            case MAX -> new Extreme(true, argument.type(), compiler.decoder(argument));
            case DISTINCT_COUNT -> new DistinctCount(range, expectedRows, budget);
            case AVG -> throw new IllegalStateException("An average is two states");
        };
    }

    /** Counts codes or classes in place of values where it can, since they fill a small range. */
    private void countDenseNumbers(StoredColumn column, TableLookups lookups) {
        Expression argument = aggregation.argument();
        if (argument instanceof ColumnValue own
                && own.path().isOwnColumn()
                && column.type().kind() != Kind.TIMESTAMP) {
            range = Optional.of(lookups.frame(column));
            if (column.coded()) {
                range = Optional.of(
                        new Frame(0, lookups.table().dictionary(column).size(), false));
                values = () -> Evaluator.codes(column);
            }
            return;
        }
        lookups.domain(column)
                .flatMap(domain -> lookups.classes(domain, List.of(argument)))
                .ifPresent(classes -> {
                    range = Optional.of(new Frame(0, classes.count(), false));
                    values = () -> classNumbers(classes);
                });
    }

    private static Evaluator classNumbers(Classes classes) {
        int[] classOf = classes.classOf();
        int nullClass = IntStream.range(0, classes.count())
                .filter(number -> classes.value(number, 0) == StoredValues.NULL)
                .findFirst()
                .orElse(-1);
        int[] positions = new int[Rows.CAPACITY];
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            classes.domain().readPositions(rows, positions, out);
            for (int i = 0; i < rows.count(); i++) {
                int number = classOf[positions[i]];
                out[i] = number == nullClass ? StoredValues.NULL : number;
            }
            return out;
        };
    }
}
