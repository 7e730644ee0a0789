package org.lamina.store.catalog;

import com.google.common.base.Splitter;
import java.sql.SQLException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * The catalog's tables and their format version. A row with {@code since} and {@code until} belongs to the snapshots
 * from the first up to, not including, the second.
 */
public final class CatalogSchema {
    private static final int VERSION = 1;

    private static final String TABLES = """
            CREATE TABLE store_format (version INTEGER NOT NULL);
            CREATE TABLE model (id BIGINT PRIMARY KEY, path TEXT NOT NULL, yaml TEXT NOT NULL);
            CREATE TABLE model_expression (
              model_id BIGINT NOT NULL, table_name TEXT NOT NULL, sql_text TEXT NOT NULL, compiled TEXT NOT NULL);
            CREATE TABLE model_column (
              model_id BIGINT NOT NULL, table_name TEXT NOT NULL, column_name TEXT NOT NULL, column_id INTEGER NOT NULL);
            CREATE TABLE snapshot (
              id BIGINT PRIMARY KEY, model_id BIGINT NOT NULL, committed_at BIGINT NOT NULL, description TEXT NOT NULL);
            CREATE TABLE data_file (
              id TEXT NOT NULL, table_name TEXT NOT NULL, row_count INTEGER NOT NULL, bytes BIGINT NOT NULL,
              role TEXT NOT NULL, month TEXT, segment_id TEXT, definition TEXT, fingerprint BIGINT,
              column_id INTEGER, first_code INTEGER,
              since BIGINT NOT NULL, ordinal INTEGER NOT NULL, until BIGINT, PRIMARY KEY (id, since));
            CREATE INDEX data_file_since ON data_file (since);
            CREATE INDEX data_file_until ON data_file (until);
            CREATE INDEX data_file_segment ON data_file (segment_id);
            CREATE TABLE table_note (
              table_name TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, content TEXT NOT NULL,
              since BIGINT NOT NULL, until BIGINT, PRIMARY KEY (table_name, kind, name, since));
            CREATE TABLE processing_lock (
              name TEXT PRIMARY KEY, owner TEXT NOT NULL, token TEXT NOT NULL, holder TEXT NOT NULL,
              since_millis BIGINT NOT NULL);
            CREATE TABLE run (
              id BIGINT PRIMARY KEY, owner TEXT NOT NULL, operation TEXT NOT NULL, subject TEXT NOT NULL,
              started_at BIGINT NOT NULL, ended_at BIGINT, outcome TEXT NOT NULL, stage TEXT, window_text TEXT,
              rows_read BIGINT, rows_written BIGINT, rows_removed BIGINT, rows_rejected BIGINT, error TEXT,
              first_snapshot BIGINT, last_snapshot BIGINT, cancel_requested INTEGER);
            CREATE INDEX run_running ON run (id) WHERE outcome = 'running';
            CREATE INDEX run_committed ON run (last_snapshot)
            """;

    private CatalogSchema() {}

    /** Creates the tables in a new catalog, and refuses one that a later Lamina wrote. */
    public static void prepare(Database database) {
        long version = database.read(CatalogSchema::version);
        if (version == 0) {
            version = database.write(CatalogSchema::create);
        }
        if (version > VERSION) {
            throw new LaminaException(
                    ErrorCode.STORE_TOO_NEW,
                    "The store has format " + version + ", and this Lamina reads up to " + VERSION
                            + ". Use a later Lamina.");
        }
    }

    private static long version(Sql sql) throws SQLException {
        boolean exists = sql.number("SELECT count(*) FROM sqlite_master WHERE name = 'store_format'") > 0;
        return exists ? sql.number("SELECT version FROM store_format") : 0;
    }

    private static long create(Sql sql) throws SQLException {
        if (version(sql) == 0) {
            for (String statement : Splitter.on(';').split(TABLES)) {
                sql.executeOnce(statement);
            }
            sql.update("INSERT INTO store_format VALUES (?)", VERSION);
        }
        return version(sql);
    }
}
