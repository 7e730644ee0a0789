package org.lamina.engine.aggregate;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;

/**
 * Leaves an outline in the place of a segment that is archived, with its aggregates and a <em>census</em> for each
 * dimension. That counts the rows by the dimension's columns, so that members are listed, and other months queried,
 * whatever aggregates the model declares. It reads no other table, so it is never outdated.
 */
public final class Outliner {
    private Outliner() {}

    public static Segment stage(Segment facts, TableLookups lookups, Cuboids cuboids, Transaction transaction) {
        Map<String, Cuboid> all = new LinkedHashMap<>();
        cuboids.views(lookups).forEach((definition, view) -> all.put(definition, view.cuboid()));
        List<Cuboid> added = censuses(lookups)
                .filter(census -> all.putIfAbsent(census.definition(), census) == null)
                .toList();
        Map<String, ByteBuffer> texts = new LinkedHashMap<>();
        all.forEach((definition, cuboid) -> texts.put(CuboidText.attachmentName(definition), CuboidText.write(cuboid)));
        Segment outline = transaction.outline(facts, true, texts);
        for (Cuboid census : added) {
            transaction.addAggregate(
                    lookups.table().name(),
                    new FileEntry.Summary(outline.id(), census.definition(), 0),
                    AggregateBuilder.build(census, facts, lookups).toWriter(false));
        }
        return outline;
    }

    /** These answer even where aggregates are turned off. */
    static boolean isCensus(Cuboid cuboid) {
        return cuboid.joined().isEmpty() && cuboid.states().equals(List.of(Aggregation.COUNT_ROWS));
    }

    private static Stream<Cuboid> censuses(TableLookups lookups) {
        Table table = lookups.table().table();
        Stream<Cuboid> ofDimensions = lookups.context().snapshot().model().cubes().stream()
                .filter(cube -> cube.fact().equals(table.name()))
                .flatMap(cube -> cube.dimensions().stream())
                .filter(dimension -> !dimension.factColumns().isEmpty())
                .map(dimension -> census(
                        dimension.factColumns(),
                        dimension.hierarchies().stream()
                                .allMatch(hierarchy -> hierarchy.calendar().isPresent()),
                        lookups));
        Stream<String> single = Stream.concat(
                table.partition().stream().map(ColumnPath::first),
                table.references().stream().map(Reference::column));
        return Stream.concat(ofDimensions, single.map(column -> census(Set.of(column), true, lookups)));
    }

    /** By the microsecond, a census of timestamps is as long as the facts, so it goes by the day where that will do. */
    private static Cuboid census(Set<String> names, boolean byDay, TableLookups lookups) {
        List<StoredColumn> columns = lookups.table().columns().stream()
                .filter(column -> names.contains(column.name()))
                .toList();
        List<Expression> keys = columns.stream()
                .map(column -> {
                    Expression value = new Expression.ColumnValue(ColumnPath.of(column.name()), column.type());
                    return byDay && !column.coded() && column.type().equals(DataType.TIMESTAMP)
                            ? Expressions.cast(value, DataType.DATE)
                            : value;
                })
                .toList();
        String name = columns.stream().map(StoredColumn::name).collect(Collectors.joining(", ", "rows by ", ""));
        return Cuboid.of(name, keys, List.of(Aggregation.COUNT_ROWS), lookups);
    }
}
