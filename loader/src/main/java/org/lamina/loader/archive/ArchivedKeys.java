package org.lamina.loader.archive;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.SegmentWriter;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** The keys of an archived segment stay in the store, so that a load reads the archive only if it brings one of them. */
public final class ArchivedKeys {
    private static final String PREFIX = "keys:";

    private ArchivedKeys() {}

    public static void stage(Transaction transaction, TableSnapshot table, Segment facts, Segment outline) {
        if (!table.table().key().isEmpty()) {
            SegmentWriter keys = new SegmentWriter(facts.rows(), false);
            columns(table)
                    .forEach(column -> keys.addUnlisted(
                            column.field(), facts.column(column).readAll(facts.rows())));
            transaction.addAggregate(table.name(), new FileEntry.Summary(outline.id(), definition(table), 0), keys);
        }
    }

    /** Empty if the table's key has changed since. */
    public static Optional<Segment> find(TableSnapshot table, Segment outline) {
        return table.aggregates(outline).stream()
                .filter(file ->
                        ((FileEntry.Summary) file.entry().role()).definition().equals(definition(table)))
                .findFirst();
    }

    private static String definition(TableSnapshot table) {
        return columns(table).stream().map(StoredColumn::field).collect(Collectors.joining(",", PREFIX, ""));
    }

    private static List<StoredColumn> columns(TableSnapshot table) {
        return table.table().key().stream().map(table::column).toList();
    }
}
