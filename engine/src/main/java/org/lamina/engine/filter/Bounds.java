package org.lamina.engine.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Call;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Expression.Literal;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.Kind;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** The stored longs, both ends included, that pass a comparison of a column with a constant. */
record Bounds(long low, long high) {
    private static final long LEAST = StoredValues.NULL + 1;
    private static final Bounds EMPTY = new Bounds(Long.MAX_VALUE, LEAST);

    /** Empty for any other condition. */
    static Optional<Bounds> of(Expression condition, StoredColumn column, TableLookups lookups, Compiler compiler) {
        if (!(condition instanceof Call call) || call.operands().size() != 2) {
            return Optional.empty();
        }
        boolean columnFirst = isOwnColumn(call.operands().get(0));
        Expression other = call.operands().get(columnFirst ? 1 : 0);
        if (!isOwnColumn(call.operands().get(columnFirst ? 0 : 1))
                || !other.inputs().isEmpty()) {
            return Optional.empty();
        }
        if (column.coded()) {
            return (call.operator() == Operator.EQUAL && other instanceof Literal literal)
                    ? ofCode(literal, column, lookups.table().dictionary(column), compiler)
                    : Optional.empty();
        }
        return switch (call.operator()) {
            case EQUAL -> Optional.of(around(compiler.constant(other), column, false, true, false));
            case LESS -> Optional.of(around(compiler.constant(other), column, columnFirst, false, !columnFirst));
            case LESS_OR_EQUAL ->
                Optional.of(around(compiler.constant(other), column, columnFirst, true, !columnFirst));
            case GREATER -> Optional.of(around(compiler.constant(other), column, !columnFirst, false, columnFirst));
            case GREATER_OR_EQUAL ->
                Optional.of(around(compiler.constant(other), column, !columnFirst, true, columnFirst));
            default -> Optional.empty();
        };
    }

    Bounds intersect(Bounds other) {
        return new Bounds(Math.max(low, other.low), Math.min(high, other.high));
    }

    private static Bounds around(long value, StoredColumn column, boolean below, boolean equal, boolean above) {
        // A timestamp has two stored forms, one for each pass through a repeated hour.
        long last = column.type().kind() == Kind.TIMESTAMP ? value | 1 : value;
        if (value == StoredValues.NULL || (above && !equal && last == Long.MAX_VALUE)) {
            return EMPTY;
        }
        return new Bounds(below ? LEAST : equal ? value : last + 1, above ? Long.MAX_VALUE : equal ? last : value - 1);
    }

    private static Optional<Bounds> ofCode(
            Literal literal, StoredColumn column, Dictionary dictionary, Compiler compiler) {
        if (literal.value() == null || column.type().kind() == Kind.TIMESTAMP) {
            return Optional.empty();
        }
        int code = literal.value() instanceof String text
                ? dictionary.find(text.getBytes(UTF_8))
                : dictionary.find(compiler.constant(literal));
        return Optional.of(code == 0 ? EMPTY : new Bounds(code, code));
    }

    private static boolean isOwnColumn(Expression expression) {
        return expression instanceof ColumnValue value && value.path().isOwnColumn();
    }
}
