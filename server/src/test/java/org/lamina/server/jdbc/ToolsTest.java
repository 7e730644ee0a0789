package org.lamina.server.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.server.jdbc.ServedShop.lines;

import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** Other people's tools browse and query a running server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ToolsTest {
    private ServedShop shop;
    private String flightUrl;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        shop = new ServedShop(folder);
        flightUrl = "jdbc:arrow-flight-sql://"
                + shop.server.serveFlight(List.of(0)).getAuthority() + "?useEncryption=false";
    }

    @AfterAll
    void stop() throws IOException {
        shop.close();
    }

    @Test
    void sqlLine(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                !tables
                !columns product
                !primarykeys product
                !importedkeys sale
                !typeinfo
                !dbinfo
                select brand, sum(amount) as total, max(changed_at) from sale natural join product group by brand;
                """);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        SqlLine sqlLine = new SqlLine();
        sqlLine.setOutputStream(output);
        sqlLine.setErrorStream(output);
        String[] arguments = {
            "-u",
            shop.server.jdbcUrl(),
            "-n",
            "anyone",
            "-p",
            "",
            "--outputformat=csv",
            "--historyfile=" + folder.resolve("history"),
            "--run=" + script
        };
        SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);
        assertThat(output.toString(UTF_8))
                .contains(
                        "'lamina','Shop','Sales','VIEW'",
                        "'lamina','Shop','product','brand','12','VARCHAR'",
                        "'product','product_id','1','product_key'",
                        "'sale','product_id','1'",
                        "'DECIMAL','3','38'",
                        "'Zoë 😀','-0.05','1899-12-31 23:59:59")
                .doesNotContain("Error", "Exception");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }

    @Test
    void aHikariPool() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(shop.server.jdbcUrl());
            pool.setReadOnly(true);
            pool.setAutoCommit(false);
            pool.setSchema("Shop");
            pool.setMaximumPoolSize(1);
            for (int use = 0; use < 2; use++) {
                try (Connection connection = pool.getConnection()) {
                    browseAndQuery(connection);
                    connection.commit();
                }
            }
        }
    }

    @Test
    void arrowsFlightSqlDriver() throws SQLException {
        try (Connection connection = DriverManager.getConnection(flightUrl)) {
            browseAndQuery(connection);
            assertThatThrownBy(() -> connection.createStatement().executeQuery("select amont from sale"))
                    .hasMessageContaining("Did you mean 'amount'?");
        }
        try (Connection limited = DriverManager.getConnection(flightUrl + "&role=acme", "anyone", "unchecked")) {
            assertThat(lines(limited.createStatement().executeQuery("select brand from sales")))
                    .containsExactly("Acme");
        }
    }

    @Test
    void arrowsFlightSqlDriverKeepsTheValuesOfParameters() throws SQLException {
        try (Connection connection = DriverManager.getConnection(flightUrl)) {
            assertThat(bound(connection, "where t < ?", Timestamp.valueOf("2024-02-01 00:00:00.5")))
                    .containsExactly("2");
            assertThat(bound(connection, "where n >= ?", 2.5)).containsExactly("3");
            assertThat(bound(connection, "where n < ?", 4_294_967_297L)).containsExactly("2", "3");
            assertThat(bound(connection, "where d > ?", new BigDecimal("49.135")))
                    .containsExactly("2");
            assertThat(bound(connection, "where d * 100 = 4914 and d = ?", new BigDecimal("49.14")))
                    .containsExactly("2");
            assertThat(bound(connection, "order by n limit ?", 1)).containsExactly("2");
        }
    }

    private static List<String> bound(Connection connection, String clause, Object value) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("""
                select n from (values (2, 49.14, timestamp '2024-02-01 00:00:00'),
                                      (3, 0.00, timestamp '2024-02-01 00:00:01')) v(n, d, t)
                """ + clause)) {
            query.setObject(1, value);
            return lines(query.executeQuery());
        }
    }

    private static void browseAndQuery(Connection connection) throws SQLException {
        DatabaseMetaData data = connection.getMetaData();
        assertThat(data.getDatabaseProductName()).isEqualTo("Lamina");
        assertThat(data.getIdentifierQuoteString()).isEqualTo("\"");
        assertThat(data.isReadOnly()).isTrue();
        assertThat(data.supportsGroupBy() && data.supportsUnionAll() && data.supportsFullOuterJoins())
                .isTrue();
        assertThat(lines(data.getSchemas(), "TABLE_SCHEM")).contains("Shop", "system");
        assertThat(lines(data.getTables(null, "Shop", "%", new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("numbers", "product", "sale");
        assertThat(lines(data.getColumns(null, "Shop", "sale", "amount"), "DATA_TYPE", "COLUMN_SIZE", "DECIMAL_DIGITS"))
                .containsExactly(Types.DECIMAL + "|12|2");
        assertThat(lines(data.getPrimaryKeys(null, "Shop", "product"), "COLUMN_NAME"))
                .containsExactly("product_id");
        assertThat(lines(data.getImportedKeys(null, "Shop", "sale"), "PKTABLE_NAME"))
                .containsExactly("product");

        try (PreparedStatement query = connection.prepareStatement(
                "select brand, sum(amount) from sale natural join product where brand <> ? and id > ? and amount < ? group by brand")) {
            query.setString(1, "Acme");
            query.setLong(2, 1);
            query.setBigDecimal(3, new BigDecimal("0.00"));
            assertThat(lines(query.executeQuery())).containsExactly("Zoë 😀|-0.05");
            query.setString(1, "Zoë 😀");
            assertThat(lines(query.executeQuery())).isEmpty();
        }
        try (ResultSet result =
                connection.createStatement().executeQuery("select sold_on, changed_at from sale where id = 1")) {
            assertThat(result.next()).isTrue();
            assertThat(result.getObject(1, LocalDate.class)).isEqualTo("2024-09-29");
            assertThat(result.getObject(2, LocalDateTime.class)).isEqualTo("2024-09-29T03:00:00.123456");
        }
    }
}
