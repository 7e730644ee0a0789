package org.lamina.engine.scan;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.filter.Filter;
import org.lamina.engine.filter.FilteredSegment;
import org.lamina.engine.filter.Filters;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Operator;
import org.lamina.store.segment.Outlines;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Finds the archived months that a query needs and cannot read. Leaving them out would shrink its totals. */
final class ArchivedMonths {
    private final TableLookups lookups;
    private final TableSnapshot table;
    private final Compiler compiler;
    private final NavigableSet<YearMonth> missing = new TreeSet<>();
    private final List<Pass> passes = new ArrayList<>();
    private int pruned;

    /** The function gives the passes over aggregates that answer for an outline, if there are any. */
    ArchivedMonths(
            TableLookups lookups,
            Compiler compiler,
            List<Filter> filters,
            Function<FilteredSegment, Optional<List<Pass>>> standIn) {
        this.lookups = lookups;
        this.table = lookups.table();
        this.compiler = compiler;
        for (Segment outline : table.countedOutlines()) {
            List<Filter> judging = filters.stream()
                    .filter(filter -> canJudge(filter.condition(), outline))
                    .toList();
            Optional<FilteredSegment> reached = FilteredSegment.of(outline, judging);
            Optional<List<Pass>> answer =
                    reached.filter(_ -> judging.size() == filters.size()).flatMap(standIn);
            if (answer.isPresent()) {
                passes.addAll(answer.get());
            } else if (reached.isPresent()
                    && filters.stream().allMatch(filter -> mayBe(true, filter.condition(), outline))) {
                missing.add(outline.month().orElseThrow());
            } else {
                pruned++;
            }
        }
    }

    List<Pass> passes() {
        return passes;
    }

    int prunedSegments() {
        return pruned;
    }

    List<YearMonth> missing() {
        return List.copyOf(missing);
    }

    void requireNoneMissing() {
        if (!missing.isEmpty()) {
            boolean one = missing.size() == 1;
            throw new LaminaException(
                    ErrorCode.ARCHIVED,
                    "The query needs the facts of table " + table.name() + " for "
                            + missing.stream().map(YearMonth::toString).collect(Collectors.joining(", "))
                            + (one ? ", which is" : ", which are")
                            + " archived, and no aggregate can answer in their place. To bring "
                            + (one ? "it" : "the first") + " back, run: lamina unarchive " + table.name() + " --month "
                            + missing.first());
        }
    }

    /** Whether the condition may have that value in some archived row. Unlike a filter, it looks inside OR and NOT. */
    private boolean mayBe(boolean value, Expression condition, Segment outline) {
        if (condition instanceof Expression.Call(Operator operator, List<Expression> operands, var _)) {
            if (operator == Operator.NOT) {
                return mayBe(!value, operands.getFirst(), outline);
            }
            if (operator == Operator.AND || operator == Operator.OR) {
                Predicate<Expression> part = operand -> mayBe(value, operand, outline);
                return value == (operator == Operator.AND)
                        ? operands.stream().allMatch(part)
                        : operands.stream().anyMatch(part);
            }
        }
        if (condition.inputs().isEmpty()) {
            return compiler.constant(condition) == (value ? 1 : 0);
        }
        if (!canJudge(condition, outline)) {
            return true;
        }
        Optional<FilteredSegment> passing = FilteredSegment.of(outline, Filters.of(condition, lookups, compiler));
        return value
                ? passing.isPresent()
                : passing.isEmpty() || !passing.get().openFilters().isEmpty();
    }

    private boolean canJudge(Expression condition, Segment outline) {
        return condition.inputs().stream()
                .allMatch(input ->
                        Outlines.describes(outline, table.column(input.path().first())));
    }
}
