package org.lamina.engine.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lamina.engine.group.State;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.cube.Aggregate;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Measure;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.Aggregator;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.ColumnValue;
import org.lamina.model.expression.Expression.Input;
import org.lamina.model.expression.Expression.Matched;
import org.lamina.model.expression.ExpressionText;
import org.lamina.store.segment.StoredColumn;

/**
 * The shape of a family of aggregate files, one per segment.
 *
 * <p>An aggregate has the table's own columns. Where facts that agree on the keys had many products, it holds one
 * product that stands for them all. So whatever follows from the keys is evaluated on it exactly as on the facts.
 *
 * @param keys for each column that it keeps, the expressions that its rows agree on
 * @param states what it sums, counts and so on
 * @param joined what it reads from other tables, and so depends on
 * @param definition identifies all of this in the catalog
 */
record Cuboid(
        String name,
        Map<StoredColumn, List<Expression>> keys,
        List<Aggregation> states,
        List<Input> joined,
        String definition) {

    /** The cuboids of a table: one for each declared aggregate, and beside it one for each distinct count. */
    static List<Cuboid> declared(TableLookups lookups) {
        Map<String, Cuboid> cuboids = new LinkedHashMap<>();
        for (Cube cube : lookups.context().snapshot().model().cubes()) {
            if (cube.fact().equals(lookups.table().name())) {
                cube.aggregates().stream()
                        .flatMap(aggregate -> of(aggregate, cube, lookups).stream())
                        .forEach(cuboid -> cuboids.putIfAbsent(cuboid.definition(), cuboid));
            }
        }
        return List.copyOf(cuboids.values());
    }

    /** Whether it keeps a column's every value apart. */
    static boolean isExact(List<Expression> columnKeys) {
        return columnKeys.stream()
                .anyMatch(
                        key -> key instanceof ColumnValue value && value.path().isOwnColumn());
    }

    private static List<Cuboid> of(Aggregate aggregate, Cube cube, TableLookups lookups) {
        Set<Aggregation> states = new LinkedHashSet<>(List.of(Aggregation.COUNT_ROWS));
        List<Measure.Stored> distinct = new ArrayList<>();
        for (Measure.Stored measure : cube.storedMeasures()) {
            Aggregation aggregation = measure.aggregation();
            if (aggregation.aggregator() == Aggregator.DISTINCT_COUNT) {
                distinct.add(measure);
            } else if (!aggregation.type().isText() || aggregation.argument() instanceof ColumnValue) {
                // Only a column's text has a code that lasts.
                states.addAll(State.partsOf(aggregation));
            }
        }
        Cuboid main = of(aggregate.name(), aggregate.keys(), List.copyOf(states), lookups);
        List<Cuboid> cuboids = new ArrayList<>(List.of(main));
        for (Measure.Stored measure : distinct) {
            List<Expression> keys = new ArrayList<>(aggregate.keys());
            keys.add(measure.aggregation().argument());
            Cuboid wider = of(aggregate.name() + " with " + measure.name(), keys, List.of(), lookups);
            if (!wider.keys().equals(main.keys())) {
                cuboids.add(wider);
            }
        }
        return cuboids;
    }

    static Cuboid of(String name, List<Expression> keyExpressions, List<Aggregation> states, TableLookups lookups) {
        Map<StoredColumn, List<Expression>> keys = byColumn(keyExpressions, lookups);
        List<Expression> read = Stream.concat(
                        keys.values().stream().flatMap(List::stream),
                        states.stream().map(Aggregation::argument))
                .toList();
        List<Input> inputs =
                read.stream().flatMap(each -> each.inputs().stream()).distinct().toList();

        Hasher hasher = Hashing.farmHashFingerprint64().newHasher().putInt(states.size());
        states.forEach(state -> hasher.putString(state.aggregator().name(), UTF_8));
        read.forEach(expression -> hasher.putString(ExpressionText.write(expression), UTF_8));
        inputs.forEach(input -> hasher.putInt(
                        lookups.table().column(input.path().first()).id())
                .putInt(lookups.columnId(input.path())));

        List<Input> joined = inputs.stream()
                .filter(input -> input instanceof Matched || !input.path().isOwnColumn())
                .toList();
        return new Cuboid(name, keys, states, joined, hasher.hash().toString());
    }

    private static Map<StoredColumn, List<Expression>> byColumn(List<Expression> keyExpressions, TableLookups lookups) {
        Map<StoredColumn, List<Expression>> keys = new LinkedHashMap<>();
        for (Expression key : keyExpressions) {
            List<Expression> parts = lookups.soleColumn(key).isPresent() ? List.of(key) : List.copyOf(key.inputs());
            for (Expression part : parts) {
                List<Expression> ofColumn =
                        keys.computeIfAbsent(lookups.soleColumn(part).orElseThrow(), column -> new ArrayList<>());
                ofColumn.add(part);
                // An inner join drops the facts that match no row, so those stay apart from rows whose key is NULL.
                part.inputs().forEach(input -> ofColumn.addAll(referencesOn(input.path())));
            }
        }
        keys.replaceAll((column, expressions) -> isExact(expressions)
                ? List.of(new ColumnValue(ColumnPath.of(column.name()), column.type()))
                : expressions.stream().distinct().toList());
        return keys;
    }

    private static List<Matched> referencesOn(ColumnPath path) {
        return IntStream.range(1, path.names().size())
                .mapToObj(length -> new Matched(new ColumnPath(path.names().subList(0, length))))
                .toList();
    }
}
