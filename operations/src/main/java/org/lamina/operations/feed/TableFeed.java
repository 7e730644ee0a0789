package org.lamina.operations.feed;

import java.time.YearMonth;
import java.util.Optional;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Change;
import org.lamina.store.lock.HeldLocks;

/** Where one table's rows come from. Call it inside {@link Sources#reading}. */
public sealed interface TableFeed permits FileFeed, JdbcFeed {
    Table table();

    /** Makes the table what its source holds, but for what that has purged. */
    void mirror(Change change);

    /** Compares all of the table with its source, and changes nothing. */
    Comparison compare(HeldLocks locks);

    /** Loads again what differs. */
    void repair(Comparison comparison, Change change);

    /** Those days of the month, in words, whose stored rows a reload would lose because the source has purged them. */
    Optional<String> purgedOf(YearMonth month, Change change);

    /** Replaces a month, or the rows that have none, with whatever the source has. */
    void reload(Optional<YearMonth> month, Change change);

    /** Replaces all rows with whatever the source has. */
    void reloadAll(Change change);
}
