package org.lamina.loader.change;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.intake.StoredSource;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.segment.SegmentOutput;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Brings stored rows into line with a model that has just been staged. */
public final class ModelChange {
    private final Snapshot before;
    private final Snapshot after;

    public ModelChange(Snapshot before, Snapshot after) {
        this.before = before;
        this.after = after;
    }

    public List<String> droppedTables() {
        return before.model().tables().names().stream()
                .filter(name -> after.model().tables().find(name).isEmpty())
                .toList();
    }

    /** The tables whose rows are stored or checked differently now. Those that a partition leads through come first. */
    public List<String> tablesToRewrite() {
        Set<Table> ordered = new LinkedHashSet<>();
        after.model().tables().all().forEach(table -> addInOrder(table, ordered, new HashSet<>()));
        return ordered.stream().filter(this::needsRewrite).map(Table::name).toList();
    }

    public void rewrite(TableWork work) {
        TableSnapshot old = before.table(work.table().name());
        work.current().segments().forEach(work.transaction()::retire);
        work.current().held().forEach(work.transaction()::retire);
        Intake intake = new Intake(work, List.of(StoredSource.of(old, old.segments())), false);
        try {
            Difference difference = new Difference(work, intake.readAll(source -> 0));
            UniquenessCheck.run(work, UniqueKey.allOf(work), intake.origins(), difference);
            difference.stage();
            for (Segment held : old.held()) {
                List<Rows> rows = new Intake(work, List.of(StoredSource.of(old, List.of(held))), false).readAll(_ -> 0);
                new SegmentOutput(work).hold(held.month().orElseThrow(), rows);
            }
        } catch (LaminaException e) {
            if (e.code() != ErrorCode.BAD_INPUT) {
                throw e;
            }
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL,
                    "The rows of table " + old.name() + " do not fit the new model: " + e.getMessage(),
                    e);
        }
    }

    private void addInOrder(Table table, Set<Table> ordered, Set<Table> visiting) {
        if (visiting.add(table)) {
            List<String> path = table.partition().map(ColumnPath::names).orElse(List.of());
            for (int length = 1; length < path.size(); length++) {
                addInOrder(after.model().tables().follow(table, path.subList(0, length)), ordered, visiting);
            }
            ordered.add(table);
        }
    }

    private boolean needsRewrite(Table table) {
        if (before.model().tables().find(table.name()).isEmpty()
                || (before.table(table.name()).rows() == 0
                        && before.table(table.name()).held().isEmpty())) {
            return false;
        }
        TableSnapshot old = before.table(table.name());
        return !old.table().partition().equals(table.partition())
                || (!table.key().isEmpty() && !old.table().key().equals(table.key()))
                || !UniqueKey.namesOf(before.model(), old.table()).containsAll(UniqueKey.namesOf(after.model(), table))
                || after.table(table.name()).columns().stream()
                        .filter(column -> old.table().findColumn(column.name()).isPresent())
                        .anyMatch(column -> !holdsAsBefore(old.column(column.name()), column));
    }

    private static boolean holdsAsBefore(StoredColumn old, StoredColumn column) {
        return old.id() == column.id() && (old.type().equals(column.type()) || isWider(column.type(), old.type()));
    }

    /** For exact types of one scale. */
    private static boolean isWider(DataType type, DataType old) {
        return type.kind() == Kind.BIGINT
                || (type.kind() == Kind.DECIMAL && old.kind() == Kind.DECIMAL && type.precision() >= old.precision());
    }
}
