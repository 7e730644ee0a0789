package org.lamina.sql.term;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Conditions, in the forms that the engine and a hash join make most of. */
public final class Conditions {
    private static final Term UNKNOWN = Terms.nothing(DataType.BOOLEAN);
    private static final Set<Operator> COMPARISONS = EnumSet.range(Operator.EQUAL, Operator.GREATER_OR_EQUAL);

    /** Up to this many comparisons cost less than a look-up. */
    private static final int SHORT_LIST = 3;

    private Conditions() {}

    public static Term all(List<Term> conditions) {
        return connect(Operator.AND, conditions);
    }

    public static Term any(List<Term> conditions) {
        return connect(Operator.OR, conditions);
    }

    public static Term isTrue(Term condition) {
        return Terms.call(Operator.CASE, condition, Terms.TRUE, Terms.FALSE);
    }

    /** The sides of {@code a = b OR (a IS NULL AND b IS NULL)}, or none. */
    public static List<Term> nullSafeSides(Term condition) {
        List<Term> alternatives = Terms.operandsOf(Operator.OR, condition);
        for (int equality = 0; alternatives.size() == 2 && equality < 2; equality++) {
            List<Term> sides = Terms.operandsOf(Operator.EQUAL, alternatives.get(equality));
            Set<Term> tests = Set.copyOf(Terms.operandsOf(Operator.AND, alternatives.get(1 - equality)));
            if (!sides.isEmpty()
                    && tests.equals(sides.stream().map(Terms::isNull).collect(Collectors.toSet()))) {
                return sides;
            }
        }
        return List.of();
    }

    /** What a cast was given, if it keeps every value apart and exact; else the term itself. */
    public static Term uncast(Term term) {
        return Terms.operandsOf(Operator.CAST, term).stream()
                .filter(value -> isLossless(value.type(), term.type()))
                .findFirst()
                .map(Conditions::uncast)
                .orElse(term);
    }

    /** SQL's IN over values of the operand's type, where NULL on either side makes a miss unknown. */
    public static Term in(Term operand, Set<List<@Nullable Object>> values, boolean withNull) {
        if (values.isEmpty()) {
            return withNull ? UNKNOWN : Terms.FALSE;
        }
        Term miss = withNull ? UNKNOWN : all(List.of(Terms.isNull(operand), UNKNOWN));
        return connect(Operator.OR, List.of(Terms.folded(new Term.OneOf(List.of(operand), values)), miss));
    }

    /** The conditions that a row must all meet to pass this one, where unknown counts as false. */
    public static List<Term> required(Term condition) {
        return conjuncts(passing(condition));
    }

    static Term connect(Operator connective, List<Term> conditions) {
        Term neutral = connective == Operator.AND ? Terms.TRUE : Terms.FALSE;
        Set<Term> flat = new LinkedHashSet<>();
        for (Term each : conditions) {
            Term condition = Terms.like(each, DataType.BOOLEAN);
            List<Term> nested = Terms.operandsOf(connective, condition);
            flat.addAll(nested.isEmpty() ? List.of(condition) : nested);
        }
        flat.remove(neutral);
        Term deciding = connective == Operator.AND ? Terms.FALSE : Terms.TRUE;
        if (flat.isEmpty() || flat.contains(deciding)) {
            return flat.isEmpty() ? neutral : deciding;
        }
        List<Term> operands = List.copyOf(flat);
        if (operands.size() == 1) {
            return operands.get(0);
        }
        Optional<Term> list =
                connective == Operator.OR && operands.size() > SHORT_LIST ? asList(operands) : Optional.empty();
        return list.orElseGet(() -> new Term.Builtin(connective, operands, DataType.BOOLEAN));
    }

    /** Compares a column itself, not its cast, with a constant that has an equal in the column's type. */
    static Term withBareColumn(Term term) {
        if (term instanceof Term.Builtin comparison
                && COMPARISONS.contains(comparison.operator())
                && term.operands().get(1) instanceof Term.Constant constant) {
            for (Term column : Terms.operandsOf(Operator.CAST, term.operands().get(0))) {
                DataType wide = term.operands().get(0).type();
                if (isLossless(column.type(), wide)
                        && Terms.like(constant, column.type()) instanceof Term.Constant narrow
                        && Terms.like(narrow, wide) instanceof Term.Constant back
                        && Objects.equals(back.value(), constant.value())) {
                    return term.on(List.of(column, narrow));
                }
            }
        }
        return term;
    }

    private static boolean isLossless(DataType narrow, DataType wide) {
        return narrow.kind() == Kind.DATE
                ? wide.kind() == Kind.TIMESTAMP
                : narrow.isExact() && wide.precision() == DataType.MAX_PRECISION && wide.scale() >= narrow.scale();
    }

    /** Alternatives that all compare one operand with a constant, as one look-up. */
    private static Optional<Term> asList(List<Term> alternatives) {
        Term operand = null;
        Set<List<@Nullable Object>> values = new LinkedHashSet<>();
        boolean withNull = false;
        for (Term alternative : alternatives) {
            List<Term> sides = Terms.operandsOf(Operator.EQUAL, alternative);
            if (sides.isEmpty()
                    || (operand != null && !operand.equals(sides.get(0)))
                    || !(Terms.like(sides.get(1), sides.get(0).type()) instanceof Term.Constant constant)) {
                return Optional.empty();
            }
            operand = sides.get(0);
            if (constant.value() == null) {
                withNull = true;
            } else {
                values.add(List.of(constant.value()));
            }
        }
        return Optional.of(in(requireNonNull(operand), values, withNull));
    }

    private static Term passing(Term condition) {
        if (condition instanceof Term.Constant) {
            return condition.equals(Terms.TRUE) ? condition : Terms.FALSE;
        }
        if (!(condition instanceof Term.Builtin builtin)) {
            return condition;
        }
        List<Term> operands = condition.operands();
        return switch (builtin.operator()) {
            case AND -> all(operands.stream().map(Conditions::passing).toList());
            case OR -> factored(operands.stream().map(Conditions::passing).toList());
            case CASE ->
                operands.subList(1, operands.size()).equals(List.of(Terms.TRUE, Terms.FALSE))
                        ? passing(operands.get(0))
                        : condition;
            default -> condition;
        };
    }

    /** Takes what every alternative requires out of them, since it may be a join. */
    private static Term factored(List<Term> alternatives) {
        List<Term> shared = new ArrayList<>(conjuncts(alternatives.get(0)));
        alternatives.forEach(alternative -> shared.retainAll(conjuncts(alternative)));
        if (shared.isEmpty()) {
            return any(alternatives);
        }
        List<Term> rests = alternatives.stream()
                .map(alternative -> all(conjuncts(alternative).stream()
                        .filter(conjunct -> !shared.contains(conjunct))
                        .toList()))
                .toList();
        shared.add(any(rests));
        return all(shared);
    }

    private static List<Term> conjuncts(Term condition) {
        List<Term> operands = Terms.operandsOf(Operator.AND, condition);
        return operands.isEmpty() && !condition.equals(Terms.TRUE) ? List.of(condition) : operands;
    }
}
