package org.lamina.model.table;

import java.util.Optional;

/** Where {@code process} finds a table's rows: the {@code from:} of the model. */
public sealed interface Feed {
    /**
     * Files that match a glob. Paths are relative to the model file's folder unless absolute.
     *
     * @param moveTo the folder where they are filed away once they are loaded
     */
    record FromFiles(String glob, Optional<String> moveTo) implements Feed {}

    /**
     * Rows of a source database, read from the watermark's last value, or whole where there is none.
     *
     * @param deleted the source's column that flags a row as deleted
     */
    record FromJdbc(Source source, Relation relation, Optional<Watermark> watermark, Optional<String> deleted)
            implements Feed {}

    /** The name of a table or view, perhaps after its schema and a dot, or else the text of a query. */
    record Relation(String text, boolean isQuery) {}
}
