package org.lamina.sql.block;

import com.google.common.base.Enums;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.type.DataType;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * A call of an aggregate function. It skips a row in which any argument is NULL.
 *
 * @param order the order in which it takes its rows, where that matters
 */
public record SetFunction(Name name, boolean distinct, List<Term> arguments, List<SortKey> order, DataType type) {
    public enum Name {
        COUNT,
        SUM,
        /** A sum that is zero when there is nothing to add. */
        TOTAL,
        MIN,
        MAX,
        /** The sum of the first argument over the sum of the second, or over the count if there is no second. */
        AVG,
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP,
        COVAR_POP,
        COVAR_SAMP,
        CORR,
        REGR_AVGX,
        REGR_AVGY,
        REGR_SXX,
        REGR_SYY,
        REGR_SXY,
        REGR_SLOPE,
        REGR_INTERCEPT,
        REGR_R2,
        MEDIAN,
        /** A negative fraction counts from the greatest value. So for QUANTILE_DISC. */
        QUANTILE_CONT,
        QUANTILE_DISC,
        MODE,
        ARG_MIN,
        ARG_MAX,
        STRING_AGG
    }

    private static final String COUNT_IF = "COUNT_IF";
    private static final Map<String, Name> SYNONYMS = Map.ofEntries(
            Map.entry("$SUM0", Name.TOTAL),
            Map.entry("APPROX_COUNT_DISTINCT", Name.COUNT),
            Map.entry("REGR_COUNT", Name.COUNT),
            Map.entry("ANY_VALUE", Name.MIN),
            Map.entry("BOOL_AND", Name.MIN),
            Map.entry("EVERY", Name.MIN),
            Map.entry("BOOL_OR", Name.MAX),
            Map.entry("SOME", Name.MAX),
            Map.entry("VARIANCE", Name.VAR_SAMP),
            Map.entry("STDDEV", Name.STDDEV_SAMP),
            Map.entry("LISTAGG", Name.STRING_AGG));

    /** What a statement can call them. */
    public static Set<String> names() {
        Set<String> names = new HashSet<>(SYNONYMS.keySet());
        EnumSet.complementOf(EnumSet.of(Name.TOTAL)).forEach(name -> names.add(name.name()));
        names.add(COUNT_IF);
        return names;
    }

    public static SetFunction of(Name name, Term argument) {
        return of(name, false, List.of(argument), List.of());
    }

    /** A call as SQL writes it, on the rows that pass a filter. */
    static SetFunction of(
            SqlAggFunction function, boolean distinct, List<Term> written, Term filter, List<SortKey> order) {
        if (function.getName().equals(COUNT_IF)) {
            Term counted = Conditions.all(Block.concat(written, List.of(filter)));
            return of(SqlStdOperatorTable.COUNT, distinct, List.of(), counted, order);
        }
        Name name = Enums.getIfPresent(Name.class, function.getName()).or(() -> synonym(function.getName()));
        List<Term> arguments = new ArrayList<>(written.isEmpty() ? List.of(Terms.TRUE) : written);
        if (name == Name.COUNT && !distinct && arguments.size() == 1 && Terms.valueOf(arguments.get(0)) != null) {
            arguments.set(0, Terms.TRUE);
        }
        if ((name == Name.QUANTILE_CONT || name == Name.QUANTILE_DISC)
                && !(Terms.valueOf(arguments.get(1)) instanceof Number fraction
                        && Math.abs(fraction.doubleValue()) <= 1)) {
            throw Mistakes.invalid(name + " takes a constant from -1 to 1.");
        }
        if (!filter.equals(Terms.TRUE)) {
            arguments.set(0, Terms.when(filter, arguments.get(0)));
        }
        return of(
                name,
                distinct && name != Name.MIN && name != Name.MAX,
                arguments,
                name == Name.STRING_AGG ? order : List.of());
    }

    private static SetFunction of(Name name, boolean distinct, List<Term> arguments, List<SortKey> order) {
        DataType input = arguments.get(0).type();
        DataType type = switch (name) {
            case COUNT -> DataType.BIGINT;
            case MIN, MAX, QUANTILE_DISC, MODE, ARG_MIN, ARG_MAX -> input;
            case SUM, TOTAL -> new Aggregation(Aggregator.SUM, new Expression.Literal(null, input)).type();
            case STRING_AGG -> DataType.TEXT;
            default -> DataType.DOUBLE;
        };
        return new SetFunction(name, distinct, arguments, order, type);
    }

    private static Name synonym(String written) {
        Name name = SYNONYMS.get(written);
        if (name == null) {
            throw Mistakes.unsupported("the aggregate function " + written);
        }
        return name;
    }

    /** Everything that it computes from a row. */
    public List<Term> terms() {
        return Block.concat(arguments, SortKey.values(order));
    }

    /** This call on the next terms, which stand for its own {@link #terms}. */
    public SetFunction on(Iterator<Term> terms) {
        List<Term> others = new ArrayList<>();
        List<SortKey> otherOrder = new ArrayList<>();
        arguments.forEach(_ -> others.add(terms.next()));
        order.forEach(key -> otherOrder.add(new SortKey(terms.next(), key.descending(), key.nullsFirst())));
        return new SetFunction(name, distinct, others, otherOrder, type);
    }

    /** The same call in the engine, if that has it. */
    public Optional<Aggregator> aggregator() {
        if (arguments.size() > 1 || distinct) {
            return arguments.size() == 1 && name == Name.COUNT
                    ? Optional.of(Aggregator.DISTINCT_COUNT)
                    : Optional.empty();
        }
        return Enums.getIfPresent(Aggregator.class, name.name()).toJavaUtil();
    }

    String label() {
        return name + "(" + (distinct ? "DISTINCT " : "") + Terms.label(arguments.get(0)) + ")";
    }

    @Override
    public String toString() {
        return Terms.spell(name + (distinct ? "_DISTINCT" : ""), arguments);
    }
}
