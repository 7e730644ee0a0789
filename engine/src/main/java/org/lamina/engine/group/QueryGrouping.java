package org.lamina.engine.group;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.lookup.Classes;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.engine.query.CubeQuery;
import org.lamina.engine.query.CubeResult;
import org.lamina.engine.query.ResultColumn;
import org.lamina.engine.query.ScanReport;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.Expression;
import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;

/** The keys and states of a {@link CubeQuery}, and how its result is read from them. */
public final class QueryGrouping {
    private final CubeQuery query;
    private final GroupKeys keys = new GroupKeys();
    private final Map<Expression, Function<GroupTable, ResultColumn>> keyColumns = new HashMap<>();
    private final List<Aggregation> parts;
    private final List<State> states;

    public QueryGrouping(CubeQuery query, TableLookups lookups, Compiler compiler) {
        this.query = query;
        this.parts = query.measures().stream()
                .flatMap(measure -> State.partsOf(measure).stream())
                .distinct()
                .toList();
        this.states =
                parts.stream().map(part -> new State(part, lookups, compiler)).toList();
        List<Expression> distinct = query.groupBy().stream().distinct().toList();
        Map<StoredColumn, List<Expression>> byColumn = new LinkedHashMap<>();
        distinct.forEach(key -> lookups.soleColumn(key)
                .ifPresent(column ->
                        byColumn.computeIfAbsent(column, _ -> new ArrayList<>()).add(key)));
        List<Map.Entry<Classes, List<Expression>>> digits = new ArrayList<>();
        byColumn.forEach((column, expressions) -> lookups.domain(column)
                .flatMap(domain -> lookups.classes(domain, expressions))
                .ifPresent(classes -> digits.add(Map.entry(classes, expressions))));
        // The largest is the lowest digit, so that the keys of one month's customers lie side by side in memory.
        digits.sort(Comparator.comparingInt(digit -> -digit.getKey().count()));
        digits.forEach(digit -> addClasses(digit.getKey(), digit.getValue()));
        for (Expression key : distinct) {
            if (!keyColumns.containsKey(key)) {
                GroupKeys.Part part = keys.add(() -> compiler.compile(key));
                keyColumns.put(
                        key,
                        table -> new StoredResult(key.type(), group -> part.of(table, group), compiler.decoder(key)));
            }
        }
    }

    public GroupKeys keys() {
        return keys;
    }

    public List<State> states() {
        return states;
    }

    public CubeResult result(Grouper grouper, ScanReport report) {
        return new CubeResult(
                grouper.table().size(),
                query.groupBy().stream()
                        .map(key -> requireNonNull(keyColumns.get(key)).apply(grouper.table()))
                        .toList(),
                query.measures().stream()
                        .map(measure -> measure(measure, grouper))
                        .toList(),
                report);
    }

    private void addClasses(Classes classes, List<Expression> expressions) {
        GroupKeys.Part part = keys.add(classes);
        for (int i = 0; i < expressions.size(); i++) {
            int index = i;
            DataType type = expressions.get(i).type();
            keyColumns.put(
                    expressions.get(i),
                    table -> new StoredResult(
                            type, group -> classes.value((int) part.of(table, group), index), classes.decoder(index)));
        }
    }

    private ResultColumn measure(Aggregation measure, Grouper grouper) {
        List<ResultColumn> columns = State.partsOf(measure).stream()
                .map(part -> grouper.accumulator(parts.indexOf(part)).result(part.type()))
                .toList();
        if (measure.aggregator() != Aggregator.AVG) {
            return columns.get(0);
        }
        ResultColumn sum = columns.get(0);
        ResultColumn count = columns.get(1);
        return StoredResult.of(
                DataType.DOUBLE,
                group -> sum.isNull(group)
                        ? StoredValues.NULL
                        : StoredValues.ofDouble(sum.doubleValue(group) / count.doubleValue(group)));
    }
}
