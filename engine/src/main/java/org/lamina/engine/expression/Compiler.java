package org.lamina.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Expression.In;
import org.lamina.model.expression.Expression.Input;
import org.lamina.model.expression.Expression.Literal;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** Compiles expressions over one table. Evaluators from one compiler give equal texts equal codes. */
public final class Compiler {
    private final TableInputs inputs;
    private final ComputedTexts texts;

    public Compiler(TableInputs inputs, MemoryBudget budget) {
        this.inputs = inputs;
        this.texts = new ComputedTexts(budget);
    }

    /** The evaluator raises BAD_VALUE, naming the expression, for a value that cannot be computed. */
    public Evaluator compile(Expression expression) {
        Evaluator evaluator = longs(expression);
        if (expression instanceof Input) {
            return evaluator;
        }
        return rows -> {
            try {
                return evaluator.evaluate(rows);
            } catch (ArithmeticException | DateTimeException | IllegalArgumentException e) {
                throw new LaminaException(
                        ErrorCode.BAD_VALUE, "Cannot compute " + expression + ": " + describe(e) + ".", e);
            }
        };
    }

    public Decoder decoder(Expression expression) {
        DataType type = expression.type();
        if (!type.isText()) {
            return stored -> requireNonNull(StoredValues.decode(stored, type));
        }
        if (expression instanceof ColumnValue column) {
            return new StoredTexts(inputs.dictionary(column.path()));
        }
        return texts;
    }

    /** The long of an expression that reads no column. */
    public long constant(Expression expression) {
        if (expression instanceof Literal literal && !(literal.value() instanceof String)) {
            return encode(literal.value(), literal)
                    .orElseThrow(() -> new LaminaException(
                            ErrorCode.BAD_VALUE, literal + " is outside the range of " + literal.type() + "."));
        }
        Rows one = new Rows();
        one.setRun(Rows.NO_COLUMNS, 0, 1);
        return compile(expression).evaluate(one)[0];
    }

    /** The long that an expression gives for a value, or empty if it can never give that value. */
    public OptionalLong encode(@Nullable Object value, Expression expression) {
        if (value instanceof String text) {
            if (expression instanceof ColumnValue column) {
                int code = inputs.dictionary(column.path()).find(text.getBytes(UTF_8));
                return code == 0 ? OptionalLong.empty() : OptionalLong.of(code);
            }
            return OptionalLong.of(texts.code(text));
        }
        try {
            return OptionalLong.of(StoredValues.encode(value, expression.type()));
        } catch (ArithmeticException cannotBeStored) {
            return OptionalLong.empty();
        }
    }

    private Evaluator longs(Expression expression) {
        return switch (expression) {
            case Input input -> input(input);
            case Literal literal ->
                Evaluator.constant(literal.value() instanceof String text ? texts.code(text) : constant(literal));
            case In in ->
                Membership.of(in, in.operands().stream().map(this::longs).toList(), this);
            case Call call -> call(call);
        };
    }

    private Evaluator input(Input input) {
        StoredColumn column = inputs.table().column(input.path().first());
        Evaluator raw = Evaluator.raw(column);
        if (!column.coded()) {
            return column.type().kind() == Kind.TIMESTAMP ? raw.map(timestamp -> timestamp & ~1L) : raw;
        }
        if (input instanceof ColumnValue
                && input.path().isOwnColumn()
                && column.type().isText()) {
            return Evaluator.codes(column);
        }
        long[] values = inputs.valuesByCode(input);
        return rows -> {
            long[] codes = raw.evaluate(rows);
            for (int i = 0; i < rows.count(); i++) {
                codes[i] = values[(int) codes[i]];
            }
            return codes;
        };
    }

    private Evaluator call(Call call) {
        List<Expression> operands = call.operands();
        return switch (call.operator()) {
            case AND, OR ->
                Logic.connect(
                        call.operator(), operands.stream().map(this::longs).toList());
            case NOT -> longs(operands.get(0)).map(truth -> 1 - truth);
            case IS_NULL -> Logic.isNull(longs(operands.get(0)));
            case CASE ->
                Logic.choose(operands.stream().map(this::withComputedCodes).toList());
            default -> {
                if (Numbers.computes(call)) {
                    yield Numbers.of(call, operands.stream().map(this::longs).toList());
                }
                yield textEquality(call).orElseGet(() -> encoded(call));
            }
        };
    }

    /** A text column is compared with a constant by code, without decoding a row. */
    private Optional<Evaluator> textEquality(Call call) {
        boolean equal = call.operator() == Operator.EQUAL;
        if ((equal || call.operator() == Operator.NOT_EQUAL)
                && call.operands().get(0) instanceof ColumnValue column
                && call.operands().get(1) instanceof Literal literal
                && literal.value() != null) {
            long wanted = encode(literal.value(), column).orElse(StoredValues.NULL);
            return Optional.of(input(column).map(code -> (code == wanted) == equal ? 1 : 0));
        }
        return Optional.empty();
    }

    private Evaluator withComputedCodes(Expression expression) {
        return (expression instanceof ColumnValue && expression.type().isText())
                ? encoded(expression)
                : longs(expression);
    }

    private Evaluator encoded(Expression expression) {
        Function<Rows, @Nullable Object[]> objects = objects(expression);
        long[] out = new long[Rows.CAPACITY];
        return rows -> {
            @Nullable Object[] values = objects.apply(rows);
            for (int i = 0; i < rows.count(); i++) {
                out[i] = values[i] instanceof String text
                        ? texts.code(text)
                        : StoredValues.encode(values[i], expression.type());
            }
            return out;
        };
    }

    /** Text functions pass objects to each other, so that only a final text takes a code. */
    private Function<Rows, @Nullable Object[]> objects(Expression expression) {
        @Nullable Object[] out = new Object[Rows.CAPACITY];
        if (expression instanceof Literal literal) {
            Arrays.fill(out, literal.value());
            return rows -> out;
        }
        if (expression instanceof Call call && Scalars.computes(call)) {
            return Scalars.of(call, call.operands().stream().map(this::objects).toList(), out);
        }
        Evaluator longs = longs(expression);
        Decoder decoder = decoder(expression);
        return rows -> {
            long[] stored = longs.evaluate(rows);
            for (int i = 0; i < rows.count(); i++) {
                out[i] = decoder.decodeNullable(stored[i]);
            }
            return out;
        };
    }

    private static String describe(RuntimeException failure) {
        String message = String.valueOf(failure.getMessage());
        return message.toLowerCase(Locale.ROOT).endsWith("overflow")
                ? "a row's result overflows the 18 digits that exact numbers have (cast to double for more range)"
                : message;
    }
}
