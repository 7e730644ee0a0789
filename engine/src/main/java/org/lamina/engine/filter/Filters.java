package org.lamina.engine.filter;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.lookup.Domain;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.type.DataType;
import org.lamina.store.segment.StoredColumn;

/** Splits a condition into the cheapest filters that together mean the same. */
public final class Filters {
    private final TableLookups lookups;
    private final Compiler compiler;
    private final List<Filter> filters = new ArrayList<>();
    private final Set<Expression> settled = new HashSet<>();

    private Filters(TableLookups lookups, Compiler compiler) {
        this.lookups = lookups;
        this.compiler = compiler;
    }

    /** In the order in which they should run. */
    public static List<Filter> of(Expression condition, TableLookups lookups, Compiler compiler) {
        return new Filters(lookups, compiler).split(Expressions.conjuncts(condition));
    }

    private List<Filter> split(List<Expression> conjuncts) {
        Map<StoredColumn, List<Expression>> byColumn = new LinkedHashMap<>();
        for (Expression conjunct : conjuncts) {
            lookups.soleColumn(conjunct)
                    .ifPresent(column -> byColumn.computeIfAbsent(column, _ -> new ArrayList<>())
                            .add(conjunct));
            if (conjunct.inputs().isEmpty() && compiler.constant(conjunct) == 1) {
                settled.add(conjunct);
            }
        }
        byColumn.forEach((column, conditions) -> {
            addRange(column, conditions);
            lookups.domain(column).ifPresent(domain -> addLookup(domain, conditions));
        });
        conjuncts.stream()
                .filter(conjunct -> !settled.contains(conjunct))
                .forEach(conjunct -> filters.add(new ExpressionFilter(conjunct, compiler)));
        filters.sort(Comparator.comparingDouble(Filter::selectivity));
        return filters;
    }

    private void addRange(StoredColumn column, List<Expression> conditions) {
        Map<Expression, Bounds> ranges = new LinkedHashMap<>();
        conditions.forEach(condition ->
                Bounds.of(condition, column, lookups, compiler).ifPresent(bounds -> ranges.put(condition, bounds)));
        ranges.values().stream().reduce(Bounds::intersect).ifPresent(bounds -> {
            Expression condition = Expressions.and(List.copyOf(ranges.keySet()));
            filters.add(new RangeFilter(column, condition, bounds.low(), bounds.high(), lookups.frame(column)));
            settled.addAll(ranges.keySet());
        });
    }

    private void addLookup(Domain domain, List<Expression> conditions) {
        List<Expression> open = conditions.stream()
                .filter(condition -> !settled.contains(condition) && domain.resolves(condition))
                .toList();
        if (open.isEmpty()) {
            return;
        }
        Expression condition = Expressions.and(open);
        // The classes are those of what the condition reads, so they serve again whatever its constants.
        List<Expression> read = condition.inputs().stream()
                .map(input -> domain.isLinear() ? input : Expressions.cast(input, DataType.DATE))
                .toList();
        try {
            filters.add(new LookupFilter(
                    condition, lookups.classes(domain, read).orElseThrow(), compiler.compile(condition)));
            settled.addAll(open);
        } catch (LaminaException e) {
            // It fails at a value that perhaps no row reaches. It stays open, to be evaluated on the rows.
            if (e.code() != ErrorCode.BAD_VALUE) {
                throw e;
            }
        }
    }
}
