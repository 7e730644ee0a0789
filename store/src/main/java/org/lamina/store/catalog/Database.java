package org.lamina.store.catalog;

import java.nio.file.Path;
import java.sql.SQLException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.sqlite.SQLiteConfig;

/** The catalog's connections: one that reads and one that writes, so that a reader never waits for a writer. */
public final class Database implements AutoCloseable {
    /** Catalog transactions take milliseconds; only a stopped process holds one this long. */
    private static final int BUSY_TIMEOUT_MILLIS = 60_000;

    /** Work inside one catalog transaction. */
    @FunctionalInterface
    public interface Work<T> {
        T apply(Sql sql) throws SQLException;
    }

    private final Path file;
    private final Sql reader;
    private final Sql writer;

    public Database(Path file) {
        this.file = file;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        // As a URI, since the driver would take what follows a question mark in a plain path for settings.
        String url = "jdbc:sqlite:" + file.toUri();
        try {
            writer = new Sql(config.createConnection(url));
            reader = new Sql(config.createConnection(url));
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** Reads one consistent state. */
    public <T> T read(Work<T> work) {
        synchronized (reader) {
            return transact(reader, "BEGIN", work);
        }
    }

    /** Writes, and syncs before returning. */
    public <T> T write(Work<T> work) {
        return write("PRAGMA synchronous = FULL", work);
    }

    /** Writes what a power cut may undo, such as a lock or a run's progress. */
    public <T> T writeUnsynced(Work<T> work) {
        return write("PRAGMA synchronous = NORMAL", work);
    }

    @Override
    public void close() {
        try {
            synchronized (reader) {
                reader.close();
            }
            synchronized (writer) {
                writer.close();
            }
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    private <T> T write(String durability, Work<T> work) {
        synchronized (writer) {
            try {
                writer.executeOnce(durability);
            } catch (SQLException e) {
                throw failed(e);
            }
            return transact(writer, "BEGIN IMMEDIATE", work);
        }
    }

    private <T> T transact(Sql sql, String begin, Work<T> work) {
        try {
            sql.update(begin);
            try {
                T result = work.apply(sql);
                sql.update("COMMIT");
                return result;
            } catch (SQLException | RuntimeException | Error failure) {
                rollBack(sql, failure);
                throw failure;
            }
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    private static void rollBack(Sql sql, Throwable failure) {
        try {
            sql.executeOnce("ROLLBACK");
        } catch (SQLException alreadyRolledBack) {
            failure.addSuppressed(alreadyRolledBack);
        }
    }

    private LaminaException failed(SQLException cause) {
        return new LaminaException(
                ErrorCode.STORE_FAILED, "The catalog " + file + " failed: " + cause.getMessage(), cause);
    }
}
