package org.lamina.operations.feed;

import com.google.common.base.Splitter;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Services;
import org.lamina.store.Transaction;
import org.lamina.store.catalog.NoteKey;

/** The periods that a run has found purged. Late rows can make them look merely thinned out, so they are remembered. */
final class KnownPurges {
    private static final String KIND = "purged";

    private KnownPurges() {}

    static NavigableSet<Long> read(Services services, Table table) {
        String text = services.latest(
                snapshot -> services.store().notes(snapshot, table.name(), KIND).getOrDefault("", ""));
        return Splitter.on(' ')
                .omitEmptyStrings()
                .splitToStream(text)
                .map(Long::valueOf)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static void write(Transaction transaction, Table table, NavigableSet<Long> periods) {
        NoteKey key = new NoteKey(table.name(), KIND, "");
        Optional<String> text = Optional.of(
                        periods.stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .filter(joined -> !joined.isEmpty());
        if (!transaction.note(key).equals(text)) {
            transaction.setNote(key, text);
        }
    }
}
