package org.lamina.sql.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.block.Source;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.run.SetOperations;
import org.lamina.sql.run.Step;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * The first stage of an aggregation: one part of its block, grouped by whatever the rest reads of it. Each of its rows
 * stands for many, so a value from outside the stage is weighed by their count.
 */
final class Partials {
    private final Planner planner;
    private final Block.Part part;
    private final Predicate<Term> isMeasure;
    private final int id;
    private final List<SetFunction> calls = new ArrayList<>();
    private BooleanSupplier hasAggregate = () -> false;

    /** It aggregates only the values that pass the test, and groups by any other. */
    Partials(Planner planner, Block.Part part, Predicate<Term> isMeasure) {
        this.isMeasure = isMeasure;
        this.planner = planner;
        this.part = part;
        this.id = planner.newId();
    }

    static boolean canStage(SetFunction call) {
        return call.distinct()
                || switch (call.name()) {
                    case COUNT, SUM, MIN, MAX, AVG -> true;
                    default -> false;
                };
    }

    /**
     * Whether a term is a choice between values that cannot fail. Grouping by its conditions leaves plain measures, which
     * an aggregate may hold.
     */
    private static boolean isSplittable(Term term) {
        return !Terms.operandsOf(Operator.CASE, term).isEmpty()
                && !term.contains(each -> each instanceof Term.Builtin builtin
                        && (builtin.operator() == Operator.DIVIDE || builtin.operator() == Operator.REMAINDER));
    }

    /** The call that gives the same result from the stage's rows. */
    SetFunction merging(SetFunction call) {
        if (call.distinct() || call.arguments().size() > 1) {
            return call.distinct() ? call : total(weighed(SetFunction.Name.COUNT, call.arguments()));
        }
        Term argument = call.arguments().get(0);
        return switch (call.name()) {
            case COUNT -> total(partial(call.name(), argument));
            case AVG ->
                with(call, List.of(partial(SetFunction.Name.SUM, argument), partial(SetFunction.Name.COUNT, argument)));
            default -> with(call, List.of(partial(call.name(), argument)));
        };
    }

    /** The stage's rows in place of its part's, or any other source's own. Call it after {@link #merging}. */
    Step read(Source source, List<Term> conditions, List<Term> used) {
        if (source.id() != part.id()) {
            return planner.read(source, conditions, used);
        }
        List<Term> inside = conditions.stream().filter(this::fits).toList();
        List<Term> outside =
                conditions.stream().filter(condition -> !fits(condition)).toList();
        List<Term> keys = Terms.parts(Block.concat(used, outside), this::canCompute);
        // Without a key there is a row even for no facts, and that row must not be joined or make a group.
        List<Term> present = keys.isEmpty()
                ? List.of(Terms.call(Operator.GREATER, slot(SetFunction.Name.COUNT, Terms.TRUE), Terms.whole(0)))
                : List.of();
        List<Term> layout = Block.concat(
                keys, IntStream.range(0, calls.size()).mapToObj(this::slot).toList());
        if (part.source() instanceof Source.Stored stored) {
            hasAggregate = () -> planner.engine.hasAggregate(stored.table(), inside, keys, calls);
            return planner.engine
                    .aggregate(stored.table(), inside, keys, calls)
                    .as(layout)
                    .where(Block.concat(present, outside));
        }
        List<Step> branches = ((Source.Combined) part.source())
                .inputs().stream().map(branch -> summary(branch, inside, keys)).toList();
        return SetOperations.of(SqlKind.UNION, true, branches, layout, planner.allowance)
                .where(Block.concat(present, outside));
    }

    /** Whether an aggregate serves the stage that {@link #read} planned. */
    boolean hasAggregate() {
        return hasAggregate.getAsBoolean();
    }

    private Step summary(Block branch, List<Term> conditions, List<Term> keys) {
        List<Term> columns = branch.outputs();
        List<SetFunction> own = calls.stream()
                .map(call -> SetFunction.of(
                        call.name(), Planner.inside(call.arguments(), columns).get(0)))
                .toList();
        Source.Grouped grouped = new Source.Grouped(
                planner.newId(), branch.where(Planner.inside(conditions, columns)), Planner.inside(keys, columns), own);
        List<Term> outputs = new ArrayList<>(Terms.slots(grouped.id(), grouped.keys()));
        for (int call = 0; call < own.size(); call++) {
            outputs.add(Terms.like(grouped.callSlot(call), calls.get(call).type()));
        }
        return planner.select(Block.of(grouped, outputs), outputs);
    }

    /** The SUM, COUNT, MIN or MAX of a value over the rows that one row of the stage stands for. */
    private Term partial(SetFunction.Name name, Term value) {
        if (canCompute(value) && isMeasure.test(value)) {
            return slot(name, value);
        }
        Optional<Term> around = aroundMeasure(name, value);
        if (around.isPresent()) {
            return around.get();
        }
        List<Term> factors = Terms.operandsOf(Operator.MULTIPLY, value);
        for (int side = 0; name == SetFunction.Name.SUM && side < factors.size(); side++) {
            if (canCompute(factors.get(side)) && isMeasure.test(factors.get(side))) {
                return product(slot(name, factors.get(side)), factors.get(1 - side));
            }
        }
        if (isSplittable(value)) {
            List<Term> choice = new ArrayList<>(value.operands());
            for (int position = 0; position < choice.size(); position++) {
                if (position % 2 == 1 || position == choice.size() - 1) {
                    choice.set(position, partial(name, choice.get(position)));
                }
            }
            return Terms.call(Operator.CASE, choice);
        }
        return weighed(name, List.of(value));
    }

    /** The partial result of what tools wrap a measure in: a widening cast, a sign, a constant divisor, or 0 for NULL. */
    private Optional<Term> aroundMeasure(SetFunction.Name name, Term value) {
        if (!wrapsMeasure(value) || !(value instanceof Term.Builtin call)) {
            return Optional.empty();
        }
        Term inner = call.operands().get(call.operator() == Operator.CASE ? 1 : 0);
        if (name != SetFunction.Name.SUM) {
            boolean keeps = name == SetFunction.Name.COUNT
                    ? call.operator() != Operator.CASE
                    : call.operator() == Operator.CAST;
            return keeps
                    ? Optional.of(
                            name == SetFunction.Name.COUNT
                                    ? partial(name, inner)
                                    : Terms.like(partial(name, inner), value.type()))
                    : Optional.empty();
        }
        Term sum = partial(name, inner);
        return Optional.of(
                switch (call.operator()) {
                    case NEGATE -> Terms.call(Operator.NEGATE, sum);
                    case DIVIDE ->
                        Terms.call(Operator.DIVIDE, sum, call.operands().get(1));
                    case CASE -> Terms.call(Operator.CASE, Terms.isNull(sum), Terms.whole(0), sum);
                    default -> Terms.like(sum, value.type());
                });
    }

    private boolean wrapsMeasure(Term value) {
        if (!(value instanceof Term.Builtin call)) {
            return false;
        }
        List<Term> operands = call.operands();
        boolean wraps = switch (call.operator()) {
            case NEGATE -> true;
            case CAST ->
                operands.getFirst().type().isExact()
                        && (value.type().kind() == Kind.DOUBLE
                                || !Conditions.uncast(value).equals(value));
            case DIVIDE -> Terms.valueOf(operands.get(1)) instanceof Number divisor && divisor.doubleValue() != 0;
            case CASE ->
                operands.size() == 3
                        && operands.getFirst().equals(Terms.not(Terms.isNull(operands.get(1))))
                        && Terms.valueOf(operands.get(2)) instanceof Number zero
                        && zero.doubleValue() == 0;
            default -> false;
        };
        Term inner = operands.get(call.operator() == Operator.CASE ? 1 : 0);
        return wraps && ((canCompute(inner) && isMeasure.test(inner)) || wrapsMeasure(inner));
    }

    private Term weighed(SetFunction.Name name, List<Term> values) {
        Term value = values.get(0);
        if (name == SetFunction.Name.MIN || name == SetFunction.Name.MAX) {
            return value;
        }
        Term count = slot(SetFunction.Name.COUNT, Terms.TRUE);
        Term weight = part.isOptional() ? Terms.call(Operator.CASE, Terms.isNull(count), Terms.whole(1), count) : count;
        if (name == SetFunction.Name.COUNT) {
            return Terms.when(
                    Conditions.all(values.stream()
                            .map(each -> Terms.not(Terms.isNull(each)))
                            .toList()),
                    weight);
        }
        return product(value, weight);
    }

    /** As wide as a sum. */
    private static Term product(Term value, Term factor) {
        return Terms.call(
                Operator.MULTIPLY, value.type().isWhole() ? Terms.like(value, SqlTypes.wideDecimal(0)) : value, factor);
    }

    private boolean fits(Term term) {
        return part.source() instanceof Source.Stored ? EngineTerms.fits(term, part.id()) : term.readsOnly(part.id());
    }

    /** Where a left join finds no row, whatever the stage computes is NULL, so it must be NULL of itself. */
    private boolean canCompute(Term term) {
        return term.reads(part.id()) && fits(term) && (!part.isOptional() || Terms.isNullWithout(term, part.id()));
    }

    private Term slot(SetFunction.Name name, Term argument) {
        SetFunction call = SetFunction.of(name, argument);
        if (!calls.contains(call)) {
            calls.add(call);
        }
        return slot(calls.indexOf(call));
    }

    private Term slot(int position) {
        return new Term.Slot(
                id,
                position,
                "partial " + calls.get(position),
                calls.get(position).type());
    }

    private static SetFunction total(Term counts) {
        return new SetFunction(SetFunction.Name.TOTAL, false, List.of(counts), List.of(), DataType.BIGINT);
    }

    private static SetFunction with(SetFunction call, List<Term> arguments) {
        return new SetFunction(call.name(), false, arguments, List.of(), call.type());
    }
}
