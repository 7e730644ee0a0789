package org.lamina.sql.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.table.Table;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.SetFunction;
import org.lamina.sql.block.Source;
import org.lamina.sql.run.HashGrouping;
import org.lamina.sql.run.Step;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * Plans an aggregation in the first way that applies: as one engine query; in two stages, where the engine sums up the
 * largest table by whatever the rest needs of it; or a row at a time.
 */
final class GroupPlanner {
    private final Planner planner;
    private final Source.Grouped source;
    private final Block input;
    private final List<Term> keys;
    private final List<SetFunction> allCalls = new ArrayList<>();

    GroupPlanner(Planner planner, Source.Grouped source, Block input) {
        this.planner = planner;
        this.source = source;
        this.input = withDateTables(planner.fold(input.select(used(source.keys(), source.calls()))));
        this.keys = this.input.outputs().subList(0, source.keys().size());
        Iterator<Term> terms = this.input.outputs().listIterator(keys.size());
        source.calls().forEach(call -> allCalls.add(call.on(terms)));
    }

    /** Rows that hold at least the given slots. */
    Step plan(List<Term> fields) {
        List<Term> layout = new ArrayList<>(Terms.slots(source.id(), source.keys()));
        List<SetFunction> calls = new ArrayList<>();
        for (int call = 0; call < source.calls().size(); call++) {
            if (fields.contains(source.callSlot(call))) {
                layout.add(source.callSlot(call));
                calls.add(allCalls.get(call));
            }
        }
        if (!planner.pushesDown() || input.isEmpty()) {
            return byRows(calls, layout).select(fields);
        }
        Optional<Step> pushed = isWhole(calls) ? Optional.of(whole(calls, layout)) : inStages(calls, layout);
        return pushed.map(step -> withFallback(
                        step.select(fields), () -> byRows(calls, layout).select(fields)))
                .orElseGet(() -> byRows(calls, layout).select(fields));
    }

    private Block withDateTables(Block block) {
        DateTables dates = new DateTables(planner.engine, block);
        List<Term> outputs = new ArrayList<>(block.outputs());
        for (int i = 0; planner.pushesDown() && i < outputs.size(); i++) {
            outputs.set(i, i < source.keys().size() ? dates.key(outputs.get(i)) : dates.conditionsIn(outputs.get(i)));
        }
        return block.select(outputs);
    }

    private boolean isWhole(List<SetFunction> calls) {
        if (!source.isPlain() || !(input.soleSource().orElse(null) instanceof Source.Stored stored)) {
            return false;
        }
        Predicate<Term> fits = term -> EngineTerms.fits(term, stored.id());
        return input.conditions().stream().allMatch(fits)
                && keys.stream().allMatch(fits)
                && calls.stream()
                        .allMatch(call -> call.aggregator().isPresent()
                                && fits.test(call.arguments().get(0)));
    }

    private Step whole(List<SetFunction> calls, List<Term> layout) {
        Block.Part part = input.parts().get(0);
        Table table = ((Source.Stored) part.source()).table();
        return fromAggregates(part, calls, layout)
                .orElseGet(() -> planner.engine
                        .aggregate(table, input.conditions(), keys, calls)
                        .as(layout));
    }

    /** Empty if a call cannot be computed from partial results. */
    private Optional<Step> inStages(List<SetFunction> calls, List<Term> layout) {
        return input.parts().stream()
                .filter(part -> part.source() instanceof Source.Stored
                        || (part.source() instanceof Source.Combined combined && combined.isUnionAll()))
                .max(JoinOrder.bySize(planner))
                .filter(largest -> calls.stream().allMatch(Partials::canStage) && !isRandom())
                .map(largest -> fromAggregates(largest, calls, layout)
                        .orElseGet(() -> staged(new Partials(planner, largest, value -> true), calls, layout)));
    }

    /**
     * An aggregate holds only the cubes' measures, but a CASE or a factor around one, or a call on a level, can be computed
     * from its rows. Empty unless some call is of that kind and an aggregate then serves.
     */
    private Optional<Step> fromAggregates(Block.Part part, List<SetFunction> calls, List<Term> layout) {
        Set<Expression> measures = part.source() instanceof Source.Stored stored
                ? planner.engine.aggregatedValues(stored.table())
                : Set.of();
        Predicate<Term> isMeasure =
                value -> EngineTerms.fits(value, part.id()) && measures.contains(EngineTerms.expression(value));
        if (measures.isEmpty()
                || calls.stream()
                        .allMatch(call -> call.distinct()
                                || isMeasure.test(call.arguments().get(0)))) {
            return Optional.empty();
        }
        Partials partials = new Partials(planner, part, isMeasure);
        Step step = staged(partials, calls, layout);
        return partials.hasAggregate() ? Optional.of(step) : Optional.empty();
    }

    private Step staged(Partials partials, List<SetFunction> calls, List<Term> layout) {
        List<SetFunction> merging = calls.stream().map(partials::merging).toList();
        return group(new JoinOrder(planner, input, used(keys, merging)).plan(partials::read), merging, layout);
    }

    private boolean isRandom() {
        return Stream.concat(
                        input.conditions().stream(),
                        input.parts().stream().flatMap(part -> part.on().orElse(List.of()).stream()))
                .anyMatch(Term::isRandom);
    }

    private Step byRows(List<SetFunction> calls, List<Term> layout) {
        return group(planner.select(input, used(keys, calls)), calls, layout);
    }

    private Step group(Step rows, List<SetFunction> calls, List<Term> layout) {
        return HashGrouping.of(rows, keys, source.sets(), calls, planner.allowance)
                .as(Block.concat(layout, List.of(source.setSlot())));
    }

    private static List<Term> used(List<Term> keys, List<SetFunction> calls) {
        List<Term> used = new ArrayList<>(keys);
        calls.forEach(call -> used.addAll(call.terms()));
        return used;
    }

    /**
     * The engine has only 18 digits for a row's values, and a first stage may compute values that a condition or a join
     * would have dropped, or have too many groups. Such a failure is no answer yet: the plain way has the last word.
     */
    private Step withFallback(Step fast, Supplier<Step> plain) {
        boolean staged = !fast.inputs().isEmpty();
        return new Step(fast.label(), fast.inputs(), fast.layout(), () -> {
            long held = planner.allowance.used();
            try {
                return fast.rows().get();
            } catch (LaminaException e) {
                if (e.code() != ErrorCode.BAD_VALUE && !(staged && e.code() == ErrorCode.LIMIT_EXCEEDED)) {
                    throw e;
                }
                planner.allowance.releaseTo(held);
                return plain.get().rows().get();
            }
        });
    }
}
