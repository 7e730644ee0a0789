package org.lamina.store.catalog;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.lamina.model.ModelFile;
import org.lamina.model.table.Column;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.store.segment.StoredColumn;

/** A model, and the ids under which files hold its columns. */
public record DeployedModel(ModelFile file, Map<ColumnName, Integer> columnIds) {
    public record ColumnName(String table, String column) {}

    public DeployedModel {
        columnIds = Map.copyOf(columnIds);
    }

    /**
     * Numbers a model's columns. One keeps its id if it is stored as before; any other gets a new id, and so reads as
     * NULL in the segments that exist until they are rewritten.
     */
    public static DeployedModel of(ModelFile file, Optional<DeployedModel> previous, int lastColumnId) {
        Map<ColumnName, Integer> ids = new HashMap<>();
        int next = lastColumnId + 1;
        for (Table table : file.model().tables().all()) {
            for (Column column : table.columns()) {
                Optional<Integer> kept = previous.flatMap(model -> model.idIfStoredAlike(table, column));
                ids.put(new ColumnName(table.name(), column.name()), kept.isPresent() ? kept.get() : next++);
            }
        }
        return new DeployedModel(file, ids);
    }

    public List<StoredColumn> columns(Table table) {
        Set<String> levelColumns = levelColumns(table);
        List<StoredColumn> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            boolean coded = isCoded(table, column);
            boolean sliced = table.reference(column.name()).isPresent() || levelColumns.contains(column.name());
            int id = requireNonNull(columnIds.get(new ColumnName(table.name(), column.name())));
            columns.add(new StoredColumn(id, column.name(), column.type(), coded, coded && sliced));
        }
        return List.copyOf(columns);
    }

    private Set<String> levelColumns(Table table) {
        return file.model().cubes().stream()
                .filter(cube -> cube.fact().equals(table.name()))
                .flatMap(cube -> cube.dimensions().stream())
                .filter(dimension -> dimension.via().isEmpty())
                .flatMap(dimension -> dimension.hierarchies().stream())
                .flatMap(hierarchy -> hierarchy.levels().stream())
                .flatMap(level -> level.key().inputs().stream())
                .map(input -> input.path().first())
                .collect(Collectors.toSet());
    }

    private Optional<Integer> idIfStoredAlike(Table table, Column column) {
        return file.model()
                .tables()
                .find(table.name())
                .flatMap(before -> before.findColumn(column.name())
                        .filter(old -> isCoded(before, old) == isCoded(table, column))
                        .filter(old -> sameEncoding(old.type(), column.type())))
                .map(old -> columnIds.get(new ColumnName(table.name(), old.name())));
    }

    private static boolean sameEncoding(DataType one, DataType other) {
        return (one.isExact() && other.isExact()) ? one.scale() == other.scale() : one.equals(other);
    }

    private static boolean isCoded(Table table, Column column) {
        return column.type().isText() || table.reference(column.name()).isPresent();
    }
}
