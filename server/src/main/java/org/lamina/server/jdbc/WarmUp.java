package org.lamina.server.jdbc;

import static org.lamina.sql.SqlWords.quoted;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.server.service.QuerySettings;
import org.lamina.sql.SqlRequest;
import org.lamina.sql.SqlResult;
import org.lamina.sql.SqlService;
import org.lamina.store.Store;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

/** Statements that take the paths of a report's, on tables small enough to cost next to nothing. */
public final class WarmUp {
    private static final int MOST_ROWS = 50_000;
    private static final int SHAPES = 12;
    private static final int REPEATS = 25;

    private WarmUp() {}

    /** Runs each kind of statement once. */
    public static void once(Store store, SqlService sql, QuerySettings settings) {
        try {
            store.tryPin().ifPresent(pinned -> {
                try (SnapshotLease lease = pinned) {
                    for (String template : templates(lease.snapshot())) {
                        try (SqlResult result = sql.query(
                                SqlRequest.of(template.replace("#", "0")), settings.context(lease.snapshot()))) {
                            result.next();
                        }
                    }
                }
            });
        } catch (LaminaException _) {
            // The first real statement reports what is wrong.
        }
    }

    private static List<String> templates(Snapshot snapshot) {
        List<String> templates = new ArrayList<>();
        templates.add(
                "SELECT table_name, count(*) AS n FROM information_schema.columns WHERE ordinal_position > # GROUP BY 1 ORDER BY n");
        Optional<Table> small = snapshot.tables().stream()
                .filter(table -> table.rows() > 0 && table.rows() <= MOST_ROWS)
                .min(Comparator.comparingLong(TableSnapshot::rows))
                .map(TableSnapshot::table);
        small.ifPresent(table -> templates.add(grouping(table)));
        for (Table table : snapshot.model().tables().all()) {
            if (!table.references().isEmpty()) {
                templates.add(emptyJoin(table, table.references().get(0)));
                break;
            }
        }
        return templates;
    }

    static List<String> statements(Snapshot snapshot) {
        List<String> templates = templates(snapshot);
        List<String> statements = new ArrayList<>();
        for (int run = 0; run < SHAPES * REPEATS; run++) {
            for (String template : templates) {
                // Another limit makes it another statement, which is parsed anew.
                statements.add(template.replace("#", Integer.toString(run)) + " LIMIT " + (10 + run / REPEATS));
            }
        }
        return statements;
    }

    private static String grouping(Table table) {
        String column = quoted(table.columns().getLast().name());
        return "SELECT " + column + ", sum(2 * length(CAST(" + column + " AS VARCHAR))) AS n FROM "
                + quoted(table.name()) + " WHERE (" + column + " IS NULL OR CAST(" + column
                + " AS VARCHAR) BETWEEN '#' AND 'z') GROUP BY " + column + " ORDER BY n DESC";
    }

    private static String emptyJoin(Table table, Reference reference) {
        String key = "d." + quoted(reference.targetColumn());
        return "SELECT " + key + ", count(*) FROM " + quoted(table.name()) + " f, " + quoted(reference.table())
                + " d WHERE f." + quoted(reference.column()) + " = " + key + " AND 0 > # GROUP BY 1 ORDER BY 1";
    }
}
