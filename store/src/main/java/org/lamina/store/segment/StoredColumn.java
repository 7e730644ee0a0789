package org.lamina.store.segment;

import org.lamina.model.type.DataType;
import org.lamina.store.file.StoredValues;

/**
 * A column as segments hold it.
 *
 * @param id stays the same for as long as the column is stored the same way, and is never reused
 * @param coded whether segments hold dictionary codes, with 0 for NULL, in place of {@link StoredValues}. Text and
 *     references are coded; a reference's code is its surrogate key.
 * @param indexed whether merged segments index it
 */
public record StoredColumn(int id, String name, DataType type, boolean coded, boolean indexed) {
    /** What a segment holds for NULL. */
    public long storedNull() {
        return coded ? 0 : StoredValues.NULL;
    }

    /** The column's name inside files. */
    public String field() {
        return Integer.toString(id);
    }
}
