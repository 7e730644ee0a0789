package org.lamina.operations.deploy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.lamina.model.Model;
import org.lamina.model.cube.Aggregate;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Measure;
import org.lamina.model.table.Column;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.operations.feed.Watermarks;
import org.lamina.operations.run.Words;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** What deploying a model changes, in words, and which of the changes lose stored values. */
final class Plan {
    private final List<String> steps = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();
    private final List<String> emptiedTables = new ArrayList<>();
    private final List<String> rereadTables = new ArrayList<>();

    Plan(Optional<Snapshot> before, Model model) {
        List<TableSnapshot> stored = before.map(Snapshot::tables).orElse(List.of());
        compare(
                stored,
                TableSnapshot::name,
                model.tables().all(),
                Table::name,
                table -> steps.add("Create table " + table.name() + "."),
                table -> lose(
                        table,
                        "Drop table " + table.name() + " with its " + Words.count(table.rowsWithArchived(), "row")
                                + "."),
                this::compareTable);
        compare(
                before.map(snapshot -> snapshot.model().cubes()).orElse(List.of()),
                Cube::name,
                model.cubes(),
                Cube::name,
                cube -> steps.add("Create cube " + cube.name() + "."),
                cube -> steps.add("Drop cube " + cube.name() + "."),
                this::compareCube);
        before.ifPresent(snapshot -> compareSettings(snapshot, model));
        before.ifPresent(
                snapshot -> stored.stream()
                        .filter(table -> !table.countedOutlines().isEmpty())
                        .filter(table -> model.tables()
                                        .find(table.name())
                                        .filter(now -> !now.columns()
                                                .equals(table.table().columns()))
                                        .isPresent()
                                || !cubesOn(table, snapshot.model()).containsAll(cubesOn(table, model)))
                        .forEach(
                                table -> steps.add(
                                        "The archived months of table " + table.name()
                                                + " keep the aggregates that they have. Queries that need new ones fail until they are unarchived.")));
    }

    List<String> steps() {
        return steps;
    }

    /** The steps that discard data. */
    List<String> losses() {
        return losses;
    }

    /** The tables that stay but lose their rows, watermarks and batches. */
    List<String> emptiedTables() {
        return emptiedTables;
    }

    /** The tables whose watermarks no longer say what has been read. */
    List<String> rereadTables() {
        return rereadTables;
    }

    private static List<Cube> cubesOn(TableSnapshot table, Model model) {
        return model.cubes().stream()
                .filter(cube -> cube.fact().equals(table.name()))
                .toList();
    }

    private void compareSettings(Snapshot before, Model model) {
        if (!before.model().name().equals(model.name())) {
            steps.add("Rename the model to " + model.name() + ".");
        }
        if (before.model().timezone().normalized().equals(model.timezone().normalized())) {
            return;
        }
        steps.add("Change the time zone to " + model.timezone() + ".");
        // A stored timestamp no longer says whether it came with a zone, so it cannot be converted.
        for (TableSnapshot table : before.tables()) {
            if (model.tables().find(table.name()).isPresent() && holdsTimestamps(table)) {
                lose(
                        table,
                        "Empty table " + table.name() + ", whose timestamps were read in "
                                + before.model().timezone() + ".");
                emptiedTables.add(table.name());
            }
        }
    }

    private static boolean holdsTimestamps(TableSnapshot table) {
        return table.columns().stream()
                .filter(column -> column.type().equals(DataType.TIMESTAMP))
                .anyMatch(column -> !table.outlines().isEmpty()
                        || table.segments().stream()
                                .anyMatch(segment -> segment.frame(column).hasValues()));
    }

    private void compareTable(TableSnapshot stored, Table table) {
        Table old = stored.table();
        String name = table.name();
        compare(
                old.columns(),
                Column::name,
                table.columns(),
                Column::name,
                column -> steps.add("Add column " + name + "." + column.name()
                        + (stored.rows() > 0 ? ", which is NULL in the rows that are stored." : ".")),
                column -> lose(stored, "Drop column " + name + "." + column.name() + " with its values."),
                (was, column) -> ifChanged(
                        was.type(),
                        column.type(),
                        "Change " + name + "." + column.name() + " from " + was.type() + " to " + column.type() + "."));
        ifChanged(old.key(), table.key(), "Change the key of table " + name + " to " + table.key() + ".");
        ifChanged(old.references(), table.references(), "Change the references of table " + name + ".");
        ifChanged(old.partition(), table.partition(), "Change the partition of table " + name + ".");
        ifChanged(old.feed(), table.feed(), "Change the source of table " + name + ".");
        ifChanged(old.retention(), table.retention(), "Change the retention of table " + name + ".");
        if (Watermarks.of(old).isPresent()
                && !(extract(old).equals(extract(table)) && old.columnNames().containsAll(table.columnNames()))) {
            rereadTables.add(name);
            steps.add("Reset the watermark of table " + name + ", so that the next process reads all of its source.");
        }
    }

    /** What decides which rows lie behind a watermark. A source's address does not: databases move. */
    private static List<Object> extract(Table table) {
        return table.feed().orElse(null) instanceof Feed.FromJdbc feed
                ? List.of(
                        feed.source().name(),
                        feed.relation(),
                        feed.deleted(),
                        feed.watermark().map(mark -> table.column(mark.column())))
                : List.of();
    }

    private void compareCube(Cube old, Cube cube) {
        int stepsBefore = steps.size();
        String suffix = " of cube " + cube.name() + ".";
        ifChanged(old.fact(), cube.fact(), "Change the facts" + suffix);
        compareParts("dimension", old.dimensions(), cube.dimensions(), Dimension::name, suffix);
        compareParts("level", levels(old), levels(cube), Function.identity(), suffix);
        compareParts("measure", old.measures(), cube.measures(), Measure::name, suffix);
        compareParts("aggregate", old.aggregates(), cube.aggregates(), Aggregate::name, suffix);
        if (steps.size() == stepsBefore) {
            ifChanged(old, cube, "Change the settings" + suffix);
        }
    }

    private static List<String> levels(Cube cube) {
        return cube.dimensions().stream()
                .flatMap(dimension -> dimension.hierarchies().stream()
                        .flatMap(hierarchy -> hierarchy.levels().stream())
                        .map(level -> dimension.name() + "." + level.name()))
                .distinct()
                .toList();
    }

    private <T> void compareParts(String kind, List<T> old, List<T> now, Function<T, String> name, String suffix) {
        compare(
                old,
                name,
                now,
                name,
                part -> steps.add("Add " + kind + " " + name.apply(part) + suffix),
                part -> steps.add("Drop " + kind + " " + name.apply(part) + suffix),
                (was, part) -> ifChanged(was, part, "Change " + kind + " " + name.apply(part) + suffix));
    }

    private void ifChanged(Object old, Object now, String step) {
        if (!old.equals(now)) {
            steps.add(step);
        }
    }

    private void lose(TableSnapshot table, String step) {
        steps.add(step);
        if (table.rowsWithArchived() > 0) {
            losses.add(step);
        }
    }

    /** Pairs two lists by name. */
    private static <O, N> void compare(
            List<O> old,
            Function<O, String> oldName,
            List<N> now,
            Function<N, String> newName,
            Consumer<N> added,
            Consumer<O> dropped,
            BiConsumer<O, N> kept) {
        Map<String, O> unmatched = new LinkedHashMap<>();
        old.forEach(each -> unmatched.put(oldName.apply(each), each));
        for (N each : now) {
            O was = unmatched.remove(newName.apply(each));
            if (was == null) {
                added.accept(each);
            } else {
                kept.accept(was, each);
            }
        }
        unmatched.values().forEach(dropped);
    }
}
