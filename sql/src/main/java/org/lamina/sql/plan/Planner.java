package org.lamina.sql.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.JoinRelType;
import org.lamina.sql.block.Block;
import org.lamina.sql.block.SortKey;
import org.lamina.sql.block.Source;
import org.lamina.sql.block.Stars;
import org.lamina.sql.block.WindowCall;
import org.lamina.sql.run.Allowance;
import org.lamina.sql.run.Cursor;
import org.lamina.sql.run.EngineSteps;
import org.lamina.sql.run.HashJoin;
import org.lamina.sql.run.JoinKeys;
import org.lamina.sql.run.SetOperations;
import org.lamina.sql.run.Sorting;
import org.lamina.sql.run.Step;
import org.lamina.sql.run.Windowing;
import org.lamina.sql.term.EngineTerms;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Plans blocks by rule: the engine takes what it can, and only the columns that are used are computed. */
public final class Planner {
    final EngineSteps engine;
    final Allowance allowance;

    /** Empty if the engine is only to list rows. */
    private final Optional<Stars> stars;

    private final IntSupplier ids;

    public Planner(EngineSteps engine, Allowance allowance, Optional<Stars> stars, IntSupplier ids) {
        this.engine = engine;
        this.allowance = allowance;
        this.stars = stars;
        this.ids = ids;
    }

    /** Rows of exactly these terms, one for each of the block's rows. */
    public Step select(Block block, List<Term> terms) {
        if (block.isEmpty()) {
            return new Step(() -> "No rows", List.of(), terms, () -> () -> null);
        }
        Block folded = fold(block.select(terms));
        return new JoinOrder(this, folded, folded.outputs())
                .plan()
                .select(folded.outputs())
                .as(terms);
    }

    /** Terms over the block hold for the result only if they are among its outputs, which are rewritten. */
    Block fold(Block block) {
        if (stars.isEmpty()) {
            return block;
        }
        Block folded = stars.get().fold(block);
        DateTables dates = new DateTables(engine, folded);
        return new Block(
                folded.parts(),
                folded.conditions().stream().map(dates::conditionsIn).toList(),
                folded.outputs());
    }

    boolean pushesDown() {
        return stars.isPresent();
    }

    int newId() {
        return ids.getAsInt();
    }

    /** The source's rows that meet the conditions, with every field of it that the terms use. */
    Step read(Source source, List<Term> conditions, List<Term> used) {
        List<Term> inside = new ArrayList<>();
        List<Term> outside = new ArrayList<>();
        conditions.forEach(condition -> (pushesDown() && takes(source, condition) ? inside : outside).add(condition));
        List<Term> fields = Terms.parts(
                Block.concat(used, outside), term -> term instanceof Term.Field field && field.source() == source.id());
        return open(source, inside, fields).where(outside);
    }

    /** Terms over a source's slots as terms over what fills them. */
    static List<Term> inside(List<Term> terms, List<Term> columns) {
        return Terms.replace(terms, field -> columns.get(((Term.Slot) field).index()));
    }

    /** Whether a condition means the same if the source's input is filtered by it. */
    private static boolean takes(Source source, Term condition) {
        return switch (source) {
            case Source.Stored _ -> EngineTerms.fits(condition, source.id());
            case Source.Derived derived ->
                !derived.isCut() && canMove(condition, derived.input().outputs());
            case Source.Grouped grouped ->
                grouped.isPlain() && !grouped.keys().isEmpty() && canMove(condition, grouped.keys());
            case Source.Combined combined ->
                combined.inputs().stream().allMatch(input -> canMove(condition, input.outputs()));
            case Source.Windowed _, Source.FullJoin _, Source.Listed _ -> false;
        };
    }

    private static boolean canMove(Term condition, List<Term> columns) {
        return !condition.contains(term -> term instanceof Term.Slot slot && slot.index() >= columns.size())
                && Terms.canRepeat(inside(List.of(condition), columns).get(0));
    }

    private Step open(Source source, List<Term> conditions, List<Term> fields) {
        return switch (source) {
            case Source.Stored stored -> engine.scan(stored.table(), conditions, fields);
            case Source.Grouped grouped ->
                new GroupPlanner(this, grouped, grouped.input().where(inside(conditions, grouped.keys()))).plan(fields);
            case Source.Derived derived -> derived(derived, conditions, fields);
            case Source.Combined combined -> combined(combined, conditions, fields);
            case Source.Windowed windowed -> windowed(windowed, fields);
            case Source.FullJoin join -> fullJoin(join, fields);
            case Source.Listed listed -> listed(listed, fields);
        };
    }

    private Step derived(Source.Derived source, List<Term> conditions, List<Term> fields) {
        List<Term> outputs = source.input().outputs();
        List<Term> columns = inside(fields, outputs);
        List<Term> sortKeys = SortKey.values(source.order()).stream()
                .filter(key -> !columns.contains(key))
                .toList();
        Block input = source.input().where(inside(conditions, outputs));
        Step rows = TopRows.candidates(this, source, input, Block.concat(columns, sortKeys));
        return Sorting.of(rows, source.order(), source.offset(), source.fetch(), allowance)
                .as(Block.concat(fields, Terms.slots(newId(), sortKeys)));
    }

    private Step combined(Source.Combined source, List<Term> conditions, List<Term> fields) {
        List<Term> layout = new ArrayList<>(fields);
        List<Term> all = Terms.slots(source.id(), source.inputs().get(0).outputs());
        for (int index = 0; index < all.size() && !source.isUnionAll(); index++) {
            int position = index;
            // Rows are told apart by every column, used or not.
            if (fields.stream().noneMatch(field -> ((Term.Slot) field).index() == position)) {
                layout.add(all.get(index));
            }
        }
        List<Step> inputs = source.inputs().stream()
                .map(input -> select(input.where(inside(conditions, input.outputs())), inside(layout, input.outputs())))
                .toList();
        return SetOperations.of(source.kind(), source.all(), inputs, layout, allowance);
    }

    private Step windowed(Source.Windowed source, List<Term> fields) {
        List<Term> outputs = source.input().outputs();
        Map<Boolean, List<Term>> isCall = fields.stream()
                .collect(Collectors.partitioningBy(field -> ((Term.Slot) field).index() >= outputs.size()));
        List<Term> passed = requireNonNull(isCall.get(false));
        List<Term> results = requireNonNull(isCall.get(true));
        List<WindowCall> calls = results.stream()
                .map(field -> source.calls().get(((Term.Slot) field).index() - outputs.size()))
                .toList();
        List<Term> arguments =
                calls.stream().flatMap(call -> call.terms().stream()).distinct().toList();
        Step rows = select(source.input(), Block.concat(inside(passed, outputs), arguments));
        return Windowing.of(rows, calls, allowance)
                .as(Block.concat(Block.concat(passed, Terms.slots(newId(), arguments)), results));
    }

    private Step fullJoin(Source.FullJoin source, List<Term> fields) {
        List<Term> columns = inside(fields, source.columns());
        List<Term> used = Block.concat(columns, source.on());
        return HashJoin.of(
                        read(source.left(), List.of(), used),
                        read(source.right(), List.of(), used),
                        JoinKeys.of(source.on(), source.right().id()),
                        JoinRelType.FULL,
                        allowance)
                .select(columns)
                .as(fields);
    }

    private static Step listed(Source.Listed source, List<Term> fields) {
        int[] positions =
                fields.stream().mapToInt(field -> ((Term.Slot) field).index()).toArray();
        return new Step(
                () -> "Rows of " + source.name(),
                List.of(),
                fields,
                () -> Cursor.over(Lists.transform(
                        source.rows().get(),
                        row -> Arrays.stream(positions).mapToObj(row::get).toArray())));
    }
}
