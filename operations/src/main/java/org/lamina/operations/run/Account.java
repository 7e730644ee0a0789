package org.lamina.operations.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.lamina.store.run.RowCounts;

/** What a run has done for good: the sum of its changes that went through. */
record Account(Map<String, RowCounts> rowsByTable, Map<String, Run.Window> windows) {
    static final Account EMPTY = new Account(Map.of(), Map.of());

    Account plus(Change change) {
        Map<String, RowCounts> rows = new LinkedHashMap<>(rowsByTable);
        change.rows().forEach((table, counts) -> rows.merge(table, counts, RowCounts::plus));
        Map<String, Run.Window> joined = new LinkedHashMap<>(windows);
        change.windows()
                .forEach((table, window) ->
                        joined.merge(table, window, (earlier, later) -> new Run.Window(earlier.first(), later.last())));
        return new Account(rows, joined);
    }

    RowCounts rows() {
        return rowsByTable.values().stream().reduce(RowCounts.NONE, RowCounts::plus);
    }

    String windowText() {
        return windows.entrySet().stream()
                .map(window -> window.getKey() + " " + window.getValue())
                .collect(Collectors.joining("; "));
    }

    /** A line for each table that had rows read or changed. */
    List<String> lines() {
        return rowsByTable.entrySet().stream()
                .filter(table -> !table.getValue().equals(RowCounts.NONE))
                .map(table -> line(table.getKey(), table.getValue()))
                .toList();
    }

    private String line(String table, RowCounts counts) {
        Run.Window window = windows.get(table);
        return String.format(
                Locale.ROOT,
                "%s: %s read, %,d written, %,d removed%s.",
                table,
                Words.count(counts.read(), "row"),
                counts.written(),
                counts.removed(),
                window == null ? "" : "; watermarks " + window);
    }
}
