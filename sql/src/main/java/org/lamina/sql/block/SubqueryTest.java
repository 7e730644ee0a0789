package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.model.type.Values;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** What an expression makes of its subquery's rows: a value, EXISTS, IN, or a comparison with SOME of them. */
record SubqueryTest(RexSubQuery subquery) {
    private static final Term UNKNOWN = Terms.nothing(DataType.BOOLEAN);

    /** Beyond this many outer values and rows, the answers so far are forgotten. */
    private static final int REMEMBERED = 100_000;

    /** As few of the subquery's rows as give the same result. */
    Block input(Block all, Blocks blocks) {
        return switch (subquery.getKind()) {
            case EXISTS -> blocks.derived(all.select(List.of()), List.of(), 0, 1);
            case SCALAR_QUERY -> blocks.derived(all, List.of(), 0, 2);
            default -> blocks.distinct(all);
        };
    }

    Term term(List<Term> operands, List<@Nullable Object[]> rows) {
        return switch (subquery.getKind()) {
            case EXISTS -> rows.isEmpty() ? Terms.FALSE : Terms.TRUE;
            case SCALAR_QUERY -> scalar(rows);
            case IN -> in(operands, rows);
            case SOME -> some(((SqlQuantifyOperator) subquery.getOperator()).comparisonKind, operands, rows);
            default -> throw Mistakes.unsupported(subquery.getKind() + " of a subquery");
        };
    }

    /** The result where the rows depend on the values of some keys. */
    Term perValue(
            List<Term> operands, List<Term> keys, Function<List<@Nullable Object>, List<@Nullable Object[]>> rowsOf) {
        List<Term> arguments = Terms.slots(0, operands);
        Map<List<@Nullable Object>, Term.Body> byKey = new HashMap<>();
        long[] remembered = {0};
        Term.Body body = values -> {
            if (remembered[0] > REMEMBERED) {
                byKey.clear();
                remembered[0] = 0;
            }
            return byKey.computeIfAbsent(Arrays.asList(values).subList(operands.size(), values.length), key -> {
                        List<@Nullable Object[]> rows = rowsOf.apply(key);
                        remembered[0] += 1L + rows.size();
                        return Evaluators.of(term(arguments, rows), arguments);
                    })
                    .apply(values);
        };
        return new Term.Computed(
                Term.Computed.SUBQUERY, body, Block.concat(operands, keys), RexTerms.typeOf(subquery.getType()));
    }

    private Term scalar(List<@Nullable Object[]> rows) {
        if (rows.size() > 1) {
            // It fails only if a row needs its value.
            return Terms.computed(Term.Computed.SUBQUERY, columnType(0), List.of(Terms.TRUE), _ -> {
                throw new IllegalArgumentException("a subquery that stands for one value has more than one row");
            });
        }
        return new Term.Constant(rows.isEmpty() ? null : rows.get(0)[0], columnType(0));
    }

    private Term in(List<Term> written, List<@Nullable Object[]> rows) {
        if (rows.isEmpty()) {
            return Terms.FALSE;
        }
        List<Term> operands = new ArrayList<>();
        List<Term> columns = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            columns.add(new Term.Slot(0, i, "subquery", columnType(i)));
            List<Term> sides = Terms.alike(List.of(written.get(i), columns.get(i)));
            operands.add(sides.get(0));
            values.add(sides.get(1));
        }
        UnaryOperator<@Nullable Object[]> convert = Evaluators.row(values, columns);
        Set<List<@Nullable Object>> whole = new HashSet<>();
        Set<List<@Nullable Object>> partial = new HashSet<>();
        for (@Nullable Object[] row : rows) {
            List<@Nullable Object> tuple = Arrays.asList(convert.apply(row));
            (tuple.contains(null) ? partial : whole).add(tuple);
        }
        if (operands.size() == 1) {
            return Conditions.in(operands.get(0), whole, !partial.isEmpty());
        }
        Term.Body undecided = row -> Stream.concat(
                        partial.stream(), Arrays.asList(row).contains(null) ? whole.stream() : Stream.empty())
                .anyMatch(tuple -> couldEqual(row, tuple));
        return Conditions.any(List.of(
                new Term.OneOf(operands, whole),
                Conditions.all(
                        List.of(new Term.Computed("COULD_MATCH", undecided, operands, DataType.BOOLEAN), UNKNOWN))));
    }

    private static boolean couldEqual(@Nullable Object[] row, List<@Nullable Object> tuple) {
        return IntStream.range(0, row.length)
                .allMatch(i -> row[i] == null || tuple.get(i) == null || Objects.equals(row[i], tuple.get(i)));
    }

    /** A value differs from, or is beyond, some value of a list if it is so for the least or the greatest. */
    private Term some(SqlKind comparison, List<Term> operands, List<@Nullable Object[]> rows) {
        if (comparison == SqlKind.EQUALS) {
            return in(operands, rows);
        }
        if (operands.size() > 1) {
            throw Mistakes.unsupported("SOME or ALL on several columns");
        }
        Operator operator = switch (comparison) {
            case LESS_THAN -> Operator.LESS;
            case LESS_THAN_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER_THAN -> Operator.GREATER;
            case GREATER_THAN_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            default -> Operator.NOT_EQUAL;
        };
        List<Object> values = rows.stream()
                .<Object>mapMulti((row, out) -> Optional.ofNullable(row[0]).ifPresent(out))
                .sorted(Values::compare)
                .toList();
        List<Term> outcomes = new ArrayList<>(values.size() < rows.size() ? List.of(UNKNOWN) : List.of());
        for (int end : values.isEmpty() ? List.<Integer>of() : List.of(0, values.size() - 1)) {
            outcomes.add(Terms.call(operator, operands.get(0), new Term.Constant(values.get(end), columnType(0))));
        }
        return Conditions.any(outcomes);
    }

    private DataType columnType(int position) {
        DataType type = RexTerms.typeOf(
                subquery.rel.getRowType().getFieldList().get(position).getType());
        return type.kind() == Kind.DECIMAL
                ? SqlTypes.wideDecimal(type.scale())
                : type.isWhole() ? DataType.BIGINT : type;
    }
}
