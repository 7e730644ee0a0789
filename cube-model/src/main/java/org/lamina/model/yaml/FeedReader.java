package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Source;
import org.lamina.model.table.Table;

/** Reads {@code sources:} and each table's {@code from:}. */
final class FeedReader {
    private static final List<String> SOURCE_KEYS = List.of("url", "user", "password");

    private final Map<String, Source> sources = new LinkedHashMap<>();

    FeedReader(List<Setting> sourceSettings) {
        for (Setting setting : sourceSettings) {
            sources.put(setting.name(), source(setting));
        }
    }

    /** A comma makes the rest of a password a key without a value, so the message does not name such a key. */
    static Section sourceSection(Setting setting) {
        for (Setting entry : setting.named()) {
            if (entry.isBlank() && !SOURCE_KEYS.contains(entry.name())) {
                throw entry.mistake("Source '" + setting.name()
                        + "' has a key without a value. Inside { }, put a value that has a comma in quotes.");
            }
        }
        return setting.section(SOURCE_KEYS);
    }

    static Source source(Setting setting) {
        Section source = sourceSection(setting);
        return new Source(setting.name(), source.get("url").text(), source.text("user"), source.text("password"));
    }

    Feed read(Setting setting, Table table) {
        Section from = setting.section(
                "files",
                "move_to",
                "source",
                "table",
                "query",
                "watermark",
                "lookback",
                "window",
                "reconcile",
                "deleted");
        Setting origin = from.exactlyOne(List.of("files", "source"));
        if (origin.name().equals("files")) {
            from.forbid(origin, "table", "query", "watermark", "lookback", "window", "reconcile", "deleted");
            return new Feed.FromFiles(origin.text(), from.text("move_to"));
        }
        from.forbid(origin, "move_to");
        from.find("query").ifPresent(query -> from.forbid(query, "table"));
        Feed.Relation relation = from.text("query")
                .map(query -> new Feed.Relation(query, true))
                .orElseGet(() -> new Feed.Relation(from.text("table").orElse(table.name()), false));
        return new Feed.FromJdbc(
                requireNonNull(sources.get(origin.oneOf("source", sources.keySet()))),
                relation,
                WatermarkReader.read(from, table),
                from.text("deleted"));
    }
}
