package org.lamina.model.yaml;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Retention;

/** Reads a table's {@code retention:}. */
final class RetentionReader {
    private static final Pattern MONTHS = Pattern.compile("([0-9]{1,4}) *(months?)?");

    private RetentionReader() {}

    static Retention read(Setting setting, boolean monthsCanGo, Optional<Feed> feed) {
        Section section = setting.section("keep", "then", "to");
        Setting keep = section.get("keep");
        Matcher months = MONTHS.matcher(keep.text());
        if (!months.matches()) {
            throw keep.mistake("Write 'keep' like 24 months, not '" + keep.text() + "'.");
        }
        Optional<Retention.Action> action =
                section.find("then").map(_ -> section.choice("then", Retention.Action.ARCHIVE));
        if (action.isPresent() && !monthsCanGo) {
            throw section.get("then")
                    .mistake(
                            "Only a table that has a partition, and that no table refers to, can part with its months.");
        }
        if (action.isEmpty()
                && !(feed.orElse(null) instanceof Feed.FromFiles files
                        && files.moveTo().isPresent())) {
            throw setting.mistake("'retention' needs the key 'then': archive, detach or drop.");
        }
        boolean writesArchives = action.isPresent() && action.get() != Retention.Action.DROP;
        if (!writesArchives) {
            section.forbid("a retention that writes no archives", "to");
        }
        return new Retention(
                Integer.parseInt(months.group(1)),
                action,
                writesArchives ? Optional.of(section.get("to").text()) : Optional.empty());
    }
}
