package org.lamina.benchmarks.peer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;
import org.postgresql.PGConnection;

/** A PostgreSQL server that someone else has started. */
public final class Postgres {
    private Postgres() {}

    /** A connection that has the order lines in a temporary table, held in memory, which ends with it. */
    public static Connection withOrderLines(String url, SsbData data) throws SQLException, IOException {
        Connection connection = DriverManager.getConnection(url);
        SsbTable table = SsbTable.LINEORDER;
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET temp_buffers = '1GB'");
            statement.execute(
                    "CREATE TEMPORARY TABLE %s (%s)".formatted(table.tableName(), String.join(", ", table.columns())));
            for (Path file : data.files(table)) {
                try (InputStream csv = Files.newInputStream(file)) {
                    connection
                            .unwrap(PGConnection.class)
                            .getCopyAPI()
                            .copyIn("COPY pg_temp." + table.tableName() + " FROM STDIN (FORMAT csv, HEADER)", csv);
                }
            }
            // Its driver streams a result only inside a transaction.
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException | IOException e) {
            connection.close();
            throw e;
        }
    }
}
