package org.lamina.sql.plan;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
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
        this.input = planner.fold(input.select(used(source.keys(), source.calls())));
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
        Optional<Step> pushed = isWhole(calls) ? Optional.of(whole(calls, layout)) : inStages(calls, layout, true);
        return pushed.map(step -> withFallback(step.select(fields), () -> byRows(calls, layout).select(fields)))
                .orElseGet(() -> byRows(calls, layout).select(fields));
    }

    private boolean isWhole(List<SetFunction> calls) {
        if (!source.isPlain() || !(input.soleSource().orElse(null) instanceof Source.Stored stored)) {
            return false;
        }
        Predicate<Term> fits = term -> EngineTerms.fits(term, stored.id());
        return input.conditions().stream().allMatch(fits)
                && keys.stream().allMatch(fits)
                && calls.stream().allMatch(call -> call.aggregator().isPresent() && fits.test(call.arguments().get(0)));
    }

    private Step whole(List<SetFunction> calls, List<Term> layout) {
        boolean hasCases = calls.stream().anyMatch(call -> !call.distinct() && Partials.isSplittable(call.arguments().get(0)));
        Table table = ((Source.Stored) input.parts().get(0).source()).table();
        return (hasCases ? inStages(calls, layout, false) : Optional.<Step>empty())
                .orElseGet(() -> planner.engine.aggregate(table, input.conditions(), keys, calls).as(layout));
    }

    /** Empty if a call cannot be computed from partial results or, unless it is needed, if no aggregate would serve. */
    private Optional<Step> inStages(List<SetFunction> calls, List<Term> layout, boolean needed) {
        Optional<Block.Part> largest = input.parts().stream()
                .filter(part -> part.source() instanceof Source.Stored
                        || (part.source() instanceof Source.Combined combined && combined.isUnionAll()))
                .max(JoinOrder.bySize(planner));
        if (largest.isEmpty() || !calls.stream().allMatch(Partials::canStage) || isRandom()) {
            return Optional.empty();
        }
        Partials partials = new Partials(planner, largest.get());
        List<SetFunction> merging = calls.stream().map(partials::merging).toList();
        Step rows = new JoinOrder(planner, input, used(keys, merging))
                .plan((each, conditions, used) -> each.id() == largest.get().id() ? partials.read(conditions, used) : planner.read(each, conditions, used));
        return needed || partials.hasAggregate() ? Optional.of(group(rows, merging, layout)) : Optional.empty();
    }

    private boolean isRandom() {
        return Stream.concat(input.conditions().stream(), input.parts().stream().flatMap(part -> part.on().orElse(List.of()).stream()))
                .anyMatch(Term::isRandom);
    }

    private Step byRows(List<SetFunction> calls, List<Term> layout) {
        return group(planner.select(input, used(keys, calls)), calls, layout);
    }

    private Step group(Step rows, List<SetFunction> calls, List<Term> layout) {
        return HashGrouping.of(rows, keys, source.sets(), calls, planner.allowance).as(Block.concat(layout, List.of(source.setSlot())));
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
