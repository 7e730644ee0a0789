package org.lamina.store.catalog;

import java.sql.SQLException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Makes an earlier snapshot's model, files and notes those of a new one. */
public final class Rollback {
    private Rollback() {}

    /** Returns the model of the earlier snapshot. While its row stands, no clean-up has touched its files. */
    public static long publish(Sql sql, long earlier, long snapshot) throws SQLException {
        long modelId = sql.number("SELECT max(model_id) FROM snapshot WHERE id = ?", earlier);
        if (modelId == 0) {
            throw new LaminaException(ErrorCode.INVALID_REQUEST, "Snapshot " + earlier + " has expired.");
        }
        // All files leave and join again, even those that both snapshots have, because their order matters.
        sql.update("UPDATE data_file SET until = ? WHERE until IS NULL", snapshot);
        sql.update("""
                INSERT INTO data_file
                SELECT id, table_name, row_count, bytes, role, month, segment_id, definition, fingerprint, column_id,
                       first_code, ?, row_number() OVER (ORDER BY since, ordinal), NULL
                FROM data_file WHERE since <= ? AND until > ?""", snapshot, earlier, earlier);
        sql.update("UPDATE table_note SET until = ? WHERE until IS NULL AND since > ?", snapshot, earlier);
        sql.update("""
                INSERT INTO table_note
                SELECT table_name, kind, name, content, ?, NULL FROM table_note WHERE since <= ? AND until > ?""", snapshot, earlier, earlier);
        return modelId;
    }
}
