package org.lamina.loader.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** One connection pool for each source in use. An idle pool gives its connections back to the source. */
public final class SourcePools implements AutoCloseable {
    /** A run uses one connection to a source at a time. */
    private static final int MOST_CONNECTIONS = 16;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(1);

    private static final Pattern READ_ONLY = Pattern.compile("read.only", Pattern.CASE_INSENSITIVE);

    private final Map<Login, HikariDataSource> pools = new ConcurrentHashMap<>();

    public SourceSession open(Login login) {
        HikariDataSource pool = pools.computeIfAbsent(login, absent -> start(absent, false));
        try {
            return new SourceSession(login, pool.getConnection());
        } catch (SQLException e) {
            throw new SourceException(login, "connect", e);
        }
    }

    @Override
    public void close() {
        pools.values().forEach(HikariDataSource::close);
    }

    private static HikariDataSource start(Login login, boolean readOnly) {
        requireDriver(login);
        HikariConfig config = new HikariConfig();
        config.setPoolName("lamina-source-" + login.source());
        config.setJdbcUrl(login.url());
        login.user().ifPresent(config::setUsername);
        login.password().ifPresent(config::setPassword);
        // PostgreSQL streams a result only inside a transaction.
        config.setAutoCommit(false);
        config.setReadOnly(readOnly);
        if (login.url().startsWith("jdbc:postgresql:")) {
            // A statement that a pooled connection keeps prepared fails once its table is altered.
            config.addDataSourceProperty("prepareThreshold", "0");
        }
        config.setMinimumIdle(0);
        config.setMaximumPoolSize(MOST_CONNECTIONS);
        config.setConnectionTimeout(CONNECT_TIMEOUT.toMillis());
        config.setIdleTimeout(IDLE_TIMEOUT.toMillis());
        try {
            return new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            // The pool imposes its own setting, and an embedded database refuses any but the one it was opened with.
            if (!readOnly && READ_ONLY.matcher(String.valueOf(e.getMessage())).find()) {
                return start(login, true);
            }
            throw new SourceException(
                    login,
                    "connect",
                    e.getCause() instanceof SQLException cause ? cause : new SQLException(e.getMessage()));
        }
    }

    static void requireDriver(Login login) {
        try {
            DriverManager.getDriver(login.url());
        } catch (SQLException none) {
            throw new LaminaException(
                    ErrorCode.SOURCE_FAILED,
                    "No JDBC driver accepts the URL of source " + login.source() + ", " + login.redact(login.url())
                            + ". Correct it, or name its driver's jar in LAMINA_CLASSPATH.");
        }
    }
}
