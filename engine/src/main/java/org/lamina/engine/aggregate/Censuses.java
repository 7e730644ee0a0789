package org.lamina.engine.aggregate;

import com.google.common.base.Splitter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.lamina.engine.lookup.TableLookups;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expressions;
import org.lamina.model.type.DataType;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * A census counts an archived segment's rows by the columns that one dimension reads. With it, members are listed and
 * months that are here can be queried as before, whatever aggregates the model declares. It reads no other table, so it is
 * never outdated.
 */
public final class Censuses {
    private static final String PREFIX = "census:";

    private Censuses() {}

    /** Stages the censuses of a segment as aggregates of its outline. */
    public static void stage(Segment facts, Segment outline, TableLookups lookups, Transaction transaction) {
        for (List<StoredColumn> columns : columnSets(lookups)) {
            String definition = columns.stream().map(StoredColumn::field).collect(Collectors.joining(",", PREFIX, ""));
            transaction.addAggregate(
                    lookups.table().name(),
                    new FileEntry.Summary(outline.id(), definition, 0),
                    AggregateBuilder.build(cuboid(columns, lookups), facts, lookups)
                            .toWriter(false));
        }
    }

    /** Empty for another kind of aggregate, or if one of its columns is stored in another way by now. */
    static Optional<CuboidView> view(String definition, TableLookups lookups) {
        if (!definition.startsWith(PREFIX)) {
            return Optional.empty();
        }
        List<String> fields = Splitter.on(',').splitToList(definition.substring(PREFIX.length()));
        List<StoredColumn> columns = lookups.table().columns().stream()
                .filter(column -> fields.contains(column.field()))
                .toList();
        return columns.size() == fields.size()
                ? Optional.of(new CuboidView(cuboid(columns, lookups), lookups))
                : Optional.empty();
    }

    private static Cuboid cuboid(List<StoredColumn> columns, TableLookups lookups) {
        String name = columns.stream().map(StoredColumn::name).collect(Collectors.joining(", ", "rows by ", ""));
        return Cuboid.of(name, columns.stream().map(Censuses::key).toList(), List.of(Aggregation.COUNT_ROWS), lookups);
    }

    /** By the microsecond, a census would be as long as the facts. */
    private static Expression key(StoredColumn column) {
        Expression value = new Expression.ColumnValue(ColumnPath.of(column.name()), column.type());
        return !column.coded() && column.type().equals(DataType.TIMESTAMP)
                ? Expressions.cast(value, DataType.DATE)
                : value;
    }

    private static List<List<StoredColumn>> columnSets(TableLookups lookups) {
        TableSnapshot table = lookups.table();
        Set<Set<String>> sets = new LinkedHashSet<>();
        table.table().partition().ifPresent(path -> sets.add(Set.of(path.first())));
        table.table().references().forEach(reference -> sets.add(Set.of(reference.column())));
        lookups.context().snapshot().model().cubes().stream()
                .filter(cube -> cube.fact().equals(table.name()))
                .flatMap(cube -> cube.dimensions().stream())
                .forEach(dimension -> sets.add(dimension.factColumns()));
        return sets.stream()
                .filter(names -> !names.isEmpty())
                .map(names -> table.columns().stream()
                        .filter(column -> names.contains(column.name()))
                        .toList())
                .toList();
    }
}
