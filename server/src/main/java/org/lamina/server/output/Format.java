package org.lamina.server.output;

import java.io.Writer;
import java.util.Locale;
import org.lamina.clients.api.Rows;

/** The ways in which a command prints a table. */
public enum Format {
    TABLE,
    CSV,
    JSON;

    /** The caller flushes the writer. */
    public Rows printer(Writer out) {
        return switch (this) {
            case TABLE -> new TextTable(out);
            case CSV -> new CsvTable(out);
            case JSON -> new JsonObjects(out);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
