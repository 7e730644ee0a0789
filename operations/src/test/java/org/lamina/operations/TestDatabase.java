package org.lamina.operations;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** An empty source: a schema in the PostgreSQL that LAMINA_TEST_POSTGRES names, or else an embedded HSQLDB. */
final class TestDatabase implements AutoCloseable {
    private static final String POSTGRES = System.getenv().getOrDefault("LAMINA_TEST_POSTGRES", "");

    private final String name = "lamina_" + UUID.randomUUID().toString().replace("-", "");
    private final String url = isPostgres()
            ? POSTGRES + (POSTGRES.contains("?") ? "&" : "?") + "currentSchema=" + name + "&ApplicationName=" + name
            : "jdbc:hsqldb:mem:" + name + ";hsqldb.tx=mvcc;user=SA";
    private final WatchedDriver driver = new WatchedDriver(name, url);
    private final Connection connection;

    TestDatabase() {
        try {
            connection = DriverManager.getConnection(url);
            DriverManager.registerDriver(driver);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        if (isPostgres()) {
            execute("CREATE SCHEMA " + name);
        }
    }

    static boolean isPostgres() {
        return !POSTGRES.isEmpty();
    }

    /** For a model. Queries through it are shown to {@link #beforeQuery}. */
    String url() {
        return driver.url();
    }

    /** For a model that has to reach the database's own driver. */
    String directUrl() {
        return url;
    }

    String schema() {
        return isPostgres() ? name : "public";
    }

    void beforeQuery(WatchedDriver.Watcher watcher) {
        driver.watch(watcher);
    }

    /** Has the watcher called before one query that reads rows, after so many others. */
    void beforeRead(int earlierReads, WatchedDriver.Watcher watcher) {
        AtomicInteger reads = new AtomicInteger();
        beforeQuery(sql -> {
            if (sql.startsWith("SELECT \"") && reads.getAndIncrement() == earlierReads) {
                watcher.see(sql);
            }
        });
    }

    void execute(String... statements) {
        execute(connection, statements);
    }

    /** Runs a statement in a transaction that stays open until it is committed. */
    Runnable executeLater(String statement) {
        try {
            Connection other = DriverManager.getConnection(url);
            other.setAutoCommit(false);
            execute(other, statement);
            return () -> {
                try (other) {
                    other.commit();
                } catch (SQLException e) {
                    throw new AssertionError(e);
                }
            };
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Rows as {@link Warehouse#ask} spells them. */
    List<String> ask(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    cells.add(String.valueOf(rows.getString(column)));
                }
                lines.add(String.join(" ", cells));
            }
            return lines;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Has PostgreSQL end the sessions that Lamina has with this source. */
    void dropConnections() {
        ask("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '" + name
                + "' AND pid <> pg_backend_pid()");
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(driver);
        execute(isPostgres() ? "DROP SCHEMA " + name + " CASCADE" : "SHUTDOWN");
        connection.close();
    }

    private static void execute(Connection connection, String... statements) {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
