package org.lamina.model.table;

import java.util.Optional;

/** Where {@code process} finds a table's rows: the {@code from:} of the model. */
public sealed interface Feed {
    /** Files that match a glob, which is relative to the model file's folder unless absolute. */
    record FromFiles(String glob) implements Feed {}

    /** A table of a source database, read from the watermark column's last value, or whole where there is none. */
    record FromJdbc(Source source, String table, Optional<String> watermark) implements Feed {}
}
