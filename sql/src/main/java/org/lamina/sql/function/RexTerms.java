package org.lamina.sql.function;

import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.Constants;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.dialect.UnfoldingRexBuilder;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Turns Calcite's row expressions into terms. Each term's values have the class and scale of the expression's type. */
public final class RexTerms {
    private static final Map<String, Function<Invocation, Term>> FUNCTIONS = functions();
    private static final Set<String> CLOCKS =
            Set.of("CURRENT_DATE", "CURRENT_TIMESTAMP", "LOCALTIMESTAMP", "NOW", "CURRENT_TIME", "LOCALTIME");

    /** Some functions use an operand twice, so nesting them doubles a term with each level. */
    private static final int LARGEST_TERM = 2_000_000;

    private final List<Term> inputs;
    private final Surroundings surroundings;

    /** What an expression can use beyond its input row. */
    public interface Surroundings {
        /** A parameter, a subquery, a window function or a column of an outer query. */
        Term resolve(RexNode node, RexTerms terms);

        /** The statement's start, in the model's time zone. */
        LocalDateTime now();

        Session session();
    }

    public RexTerms(List<Term> inputs, Surroundings surroundings) {
        this.inputs = inputs;
        this.surroundings = surroundings;
    }

    /** An interval is held as its months or microseconds, and a time of day as text. */
    public static DataType typeOf(RelDataType type) {
        DataType known = SqlTypes.find(type);
        if (known != null) {
            return known;
        }
        if (SqlTypeUtil.isInterval(type)) {
            return DataType.BIGINT;
        }
        if (type.getSqlTypeName() == SqlTypeName.TIME) {
            return DataType.TEXT;
        }
        throw Mistakes.unsupported("the type " + type);
    }

    public static Set<String> functionNames() {
        return Sets.union(FUNCTIONS.keySet(), Sets.union(CLOCKS, Session.FUNCTIONS.keySet()));
    }

    public List<Term> inputs() {
        return inputs;
    }

    public List<Term> of(List<? extends RexNode> nodes) {
        return nodes.stream().map(this::of).toList();
    }

    public Term of(RexNode node) {
        if (node instanceof RexInputRef input) {
            return inputs.get(input.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return constant(Constants.valueOf(literal), typeOf(node.getType()));
        }
        if (node instanceof RexFieldAccess access && access.getReferenceExpr() instanceof RexCall row) {
            return of(Constructors.fields(row).get(access.getField().getIndex()));
        }
        try {
            Term term = node instanceof RexCall call && !(node instanceof RexSubQuery) && !(node instanceof RexOver)
                    ? call(new Invocation(call, this::of))
                    : surroundings.resolve(node, this);
            return Terms.like(term, typeOf(node.getType()));
        } catch (IllegalArgumentException e) {
            throw Mistakes.invalid(e.getMessage() + ".");
        }
    }

    private Term call(Invocation call) {
        String name = call.name();
        if (CLOCKS.contains(name)) {
            Term now = new Term.Constant(surroundings.now(), DataType.TIMESTAMP);
            return call.type().isText() ? Casts.timeOfDay(now) : now;
        }
        Function<Session, String> fact = Session.FUNCTIONS.get(name);
        if (fact != null) {
            return Terms.text(fact.apply(surroundings.session()));
        }
        if (call.call().getKind() == SqlKind.SEARCH) {
            return of(RexUtil.expandSearch(new UnfoldingRexBuilder(), null, call.call()));
        }
        Function<Invocation, Term> function = FUNCTIONS.get(name);
        if (function == null) {
            throw Mistakes.unsupported("the function " + name);
        }
        Term term = function.apply(call);
        if (Terms.isLargerThan(LARGEST_TERM, term)) {
            throw new LaminaException(ErrorCode.LIMIT_EXCEEDED, "An expression nests " + name + " too deeply.");
        }
        return term;
    }

    private static Term constant(@Nullable Object value, DataType type) {
        if (value instanceof LocalTime time) {
            return Terms.text(DateTimeFormatter.ISO_LOCAL_TIME.format(time));
        }
        if (value instanceof Number number && !type.isExact()) {
            return new Term.Constant(number.doubleValue() + 0.0, type);
        }
        if (!(value instanceof BigDecimal number)) {
            return new Term.Constant(value, type);
        }
        if (type.isWhole()) {
            return Terms.whole(number.longValueExact());
        }
        if (number.precision() > DataType.MAX_PRECISION) {
            throw Mistakes.invalid("The number " + number + " has more than " + DataType.MAX_PRECISION + " digits.");
        }
        return new Term.Constant(
                number.setScale(type.scale(), RoundingMode.HALF_UP), SqlTypes.wideDecimal(type.scale()));
    }

    private static Map<String, Function<Invocation, Term>> functions() {
        Map<String, Function<Invocation, Term>> table = new HashMap<>();
        Comparisons.addTo(table);
        LogicFunctions.addTo(table);
        RegexFunctions.addTo(table);
        NumberFunctions.addTo(table);
        TextFunctions.addTo(table);
        DateFunctions.addTo(table);
        JsonQueries.addTo(table);
        JsonConstructors.addTo(table);
        Casts.addTo(table);
        return Map.copyOf(table);
    }
}
