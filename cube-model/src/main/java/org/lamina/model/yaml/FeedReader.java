package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Source;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;

/** Reads {@code sources:} and each table's {@code from:}. */
final class FeedReader {
    private final Map<String, Source> sources = new LinkedHashMap<>();

    FeedReader(List<Setting> sourceSettings) {
        for (Setting setting : sourceSettings) {
            Section source = setting.section("url", "user", "password");
            sources.put(
                    setting.name(),
                    new Source(setting.name(), source.get("url").text(), source.text("user"), source.text("password")));
        }
    }

    Feed read(Setting setting, Table table) {
        Section from = setting.section("files", "source", "table", "watermark");
        Setting origin = from.exactlyOne(List.of("files", "source"));
        if (origin.name().equals("files")) {
            from.forbid(origin, "table", "watermark");
            return new Feed.FromFiles(origin.text());
        }
        return new Feed.FromJdbc(
                requireNonNull(sources.get(origin.oneOf("source", sources.keySet()))),
                from.text("table").orElse(table.name()),
                from.find("watermark").map(watermark -> watermark(watermark, table)));
    }

    private static String watermark(Setting setting, Table table) {
        String name = setting.text();
        DataType type = setting.check(() -> table.column(name)).type();
        if (!type.isExact() && !type.isTemporal()) {
            throw setting.mistake(
                    "A watermark is an exact number, a date or a timestamp, but '" + name + "' is " + type + ".");
        }
        return name;
    }
}
