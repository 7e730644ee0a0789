package org.lamina.server.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.server.jdbc.ServedShop.ENDLESS;
import static org.lamina.server.jdbc.ServedShop.lines;

import com.zaxxer.hikari.HikariDataSource;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.server.LaminaServer;

/** The driver against a running server. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class JdbcTest {

    private ServedShop shop;
    private Connection connection;
    private Statement statement;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        shop = new ServedShop(folder);
    }

    @AfterAll
    void stop() throws Exception {
        shop.close();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = shop.connect("");
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void givesEachTypeItsClassAndExactValue() throws SQLException {
        ResultSet result = statement.executeQuery(
                "select s.*, brand from sale s left join product p on s.product_id = p.product_id order by weight desc");
        assertThat(result.next()).isTrue();
        ResultSetMetaData columns = result.getMetaData();
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            row.add(result.getObject(column));
            assertThat(result.getObject(columns.getColumnLabel(column))
                            .getClass()
                            .getName())
                    .isEqualTo(columns.getColumnClassName(column));
        }
        assertThat(row)
                .containsExactly(
                        5_000_000_000L,
                        2,
                        Date.valueOf("1899-12-31"),
                        new BigDecimal("-0.05"),
                        1e300,
                        false,
                        Timestamp.valueOf("1899-12-31 23:59:59"),
                        "Zoë 😀");
        assertThat(List.of(columns.getColumnType(4), columns.getPrecision(4), columns.getScale(4)))
                .containsExactly(Types.DECIMAL, 12, 2);
        assertState(() -> result.getInt("id"), "22003");
        assertState(() -> result.getLong("brand"), "22018");

        assertThat(result.next()).isTrue();
        assertThat(result.getObject("changed_at", LocalDateTime.class)).isEqualTo("2024-09-29T03:00:00.123456");
        Calendar utc = Calendar.getInstance(TimeZone.getTimeZone("UTC"));
        assertThat(result.getTimestamp("changed_at", utc).toInstant()).isEqualTo("2024-09-29T03:00:00.123456Z");
        assertThat(result.getDate("sold_on").toLocalDate()).isEqualTo("2024-09-29");

        assertThat(result.next()).isTrue();
        assertThat(result.getDouble("weight")).isZero();
        assertThat(result.wasNull()).isTrue();
        assertThat(result.getObject("paid")).isNull();
        assertThat(result.next()).isFalse();
        assertThat(lines(statement.executeQuery("select sum(id * 1000000000) * 1000000.5 from sale")))
                .containsExactly("5000002504000002000000000.0");
    }

    @Test
    void bindsParametersAsTheConstantsTheyAre() throws SQLException {
        PreparedStatement query = connection.prepareStatement(
                "select id from sale where product_id < ? and changed_at >= ? and sold_on <= ? order by 1 limit ?");
        assertThat(query.getParameterMetaData().getParameterType(2)).isEqualTo(Types.TIMESTAMP);
        assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("id");
        query.setBigDecimal(1, new BigDecimal("2.4"));
        query.setTimestamp(2, Timestamp.valueOf("1899-12-31 23:59:59"));
        query.setDate(3, Date.valueOf("2024-09-29"));
        assertState(query::executeQuery, "07001");
        query.setInt(4, 5);
        assertThat(lines(query.executeQuery())).containsExactly("1", "5000000000");
        query.setObject(2, LocalDateTime.parse("2024-09-29T03:00:00.123456"));
        query.setString(3, "2024-09-29");
        assertThat(lines(query.executeQuery())).containsExactly("1");
        query.setObject(2, LocalDateTime.parse("2024-09-29T03:00:00.123457"));
        assertThat(lines(query.executeQuery())).isEmpty();
        query.setNull(2, Types.TIMESTAMP);
        assertThat(lines(query.executeQuery())).isEmpty();

        PreparedStatement echo =
                connection.prepareStatement("select ?, count(*) from product where brand = ? or ? is null");
        for (int index = 1; index <= 3; index++) {
            echo.setString(index, "' or 1 = 1 --");
        }
        assertThat(lines(echo.executeQuery())).containsExactly("' or 1 = 1 --|0");
    }

    @Test
    void streamsOneSnapshotInBatches() throws Exception {
        List<String> before = lines(statement.executeQuery("select product_id from product"));
        statement.setFetchSize(1);
        ResultSet open = statement.executeQuery("select product_id from product");
        shop.load("product", "product_id,brand\n3,Bolt\n");
        assertThat(lines(open)).isEqualTo(before);
        assertThat(lines(statement.executeQuery("select product_id from product")))
                .contains("3");

        statement.setFetchSize(0);
        assertThat(lines(statement.executeQuery("select a.n * 25 + b.n from numbers a, numbers b where b.n < 25")))
                .hasSize(25_000)
                .doesNotHaveDuplicates();
        statement.setMaxRows(3);
        assertThat(lines(statement.executeQuery("select a.n from numbers a, numbers b, numbers c, numbers d")))
                .hasSize(3);
    }

    @Test
    void freesCursorsThatAreClosedAndLimitsThoseThatAreNot() throws SQLException {
        for (int i = 0; i < OpenCursors.MOST; i++) {
            partlyRead(connection);
        }
        assertState(() -> partlyRead(connection), "54000");
        connection.close();
        assertThatThrownBy(() -> connection.prepareStatement("select 1")).hasMessageContaining("closed");
        try (Connection other = shop.connect("")) {
            assertThat(lines(partlyRead(other))).hasSize(1000);
        }
    }

    private static ResultSet partlyRead(Connection connection) throws SQLException {
        Statement own = connection.createStatement();
        own.setFetchSize(400);
        return own.executeQuery("select n from numbers");
    }

    @Test
    void timesOutAndCancels() throws Exception {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);
        FutureTask<ResultSet> running = new FutureTask<>(() -> statement.executeQuery(ENDLESS));
        new Thread(running).start();
        while (!running.isDone()) {
            Thread.sleep(50);
            statement.cancel();
        }
        assertThatThrownBy(running::get).hasMessageContaining("cancelled");
        assertThat(lines(statement.executeQuery("select 1"))).containsExactly("1");
    }

    @Test
    void reportsMistakesWithAState() {
        assertThatThrownBy(() -> statement.executeQuery("select\n amont from sale"))
                .isInstanceOf(SQLSyntaxErrorException.class)
                .hasMessage("Line 2, column 2: Column 'amont' not found in any table. Did you mean 'amount'?");
        assertState(() -> connection.prepareStatement("select * from sael where 1 = ?"), "42000");
        assertState(() -> statement.executeQuery("select 1 / 0"), "22000");
        assertState(() -> statement.executeUpdate("delete from sale"), "25006");
        assertState(() -> shop.connect("?role=nobody"), "28000");
        assertState(() -> shop.connect("?factory=java.lang.String"), "08001");
        assertState(() -> shop.connect("?aggregates=no"), "08001");
    }

    @Test
    void appliesTheConnectionsProperties() throws SQLException {
        String explain = "explain select brand, sum(amount) from sales group by brand";
        assertThat(String.join("\n", lines(statement.executeQuery(explain)))).contains("reads aggregate");
        Properties properties = new Properties();
        properties.put("aggregates", false);
        try (Connection plain = DriverManager.getConnection(shop.server.jdbcUrl(), properties);
                Connection limited = shop.connect("?role=acme")) {
            assertThat(String.join("\n", lines(plain.createStatement().executeQuery(explain))))
                    .contains("reads facts");
            assertThat(lines(limited.createStatement()
                            .executeQuery("select brand, sum(amount) from sales group by brand")))
                    .containsExactly("Acme|10.10");
            assertThat(lines(limited.getMetaData().getTables(null, "Shop", "%", null), "TABLE_NAME"))
                    .containsExactly("Sales");
        }
    }

    @Test
    void describesTablesAndKeys() throws SQLException {
        DatabaseMetaData data = connection.getMetaData();
        assertThat(connection.getSchema()).isEqualTo("Shop");
        assertThat(lines(data.getCatalogs())).containsExactly(connection.getCatalog());
        assertThat(lines(data.getSchemas(), "TABLE_SCHEM")).containsExactly("Shop", "information_schema", "system");
        assertThat(lines(data.getTables(null, null, "%", new String[] {"TABLE", "VIEW"}), "TABLE_NAME", "TABLE_TYPE"))
                .containsExactly("numbers|TABLE", "product|TABLE", "sale|TABLE", "Sales|VIEW");
        assertThat(lines(
                        data.getColumns("lamina", "Shop", "sale", "%o%"),
                        "COLUMN_NAME",
                        "DATA_TYPE",
                        "COLUMN_SIZE",
                        "DECIMAL_DIGITS",
                        "ORDINAL_POSITION"))
                .containsExactly("product_id|4|10|0|2", "sold_on|91|10|null|3", "amount|3|12|2|4");
        assertThat(lines(data.getPrimaryKeys(null, null, "product"), "COLUMN_NAME", "KEY_SEQ"))
                .containsExactly("product_id|1");
        assertThat(lines(data.getPrimaryKeys(null, null, "produc_"))).isEmpty();
        assertThat(lines(data.getImportedKeys(null, "Shop", "sale"), "FKCOLUMN_NAME", "PKTABLE_NAME"))
                .containsExactly("product_id|product");
        assertThat(lines(data.getExportedKeys(null, "Shop", "product"), "FKTABLE_NAME"))
                .containsExactly("sale");
        assertThat(lines(data.getTypeInfo(), "TYPE_NAME")).hasSize(8).contains("DECIMAL");
    }

    @Test
    void answersEveryQuestionOfDatabaseMetaData() throws Exception {
        for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(type ->
                            type.equals(int.class) ? (Object) 1 : type.equals(boolean.class) ? (Object) false : null)
                    .toArray();
            Object answer = method.invoke(connection.getMetaData(), arguments);
            assertThat(answer instanceof ResultSet result ? lines(result) : answer)
                    .as(method.getName())
                    .isNotNull();
        }
    }

    @Test
    void aCallersMistakeHasASqlState() throws SQLException {
        ResultSet rows = statement.executeQuery("select 7 as n");
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt("N")).isEqualTo(7);
        assertState(() -> rows.getString("m"), "07009");
        assertState(() -> rows.getObject("m", Long.class), "07009");
        assertState(() -> rows.getLong(0), "07009");
        assertState(() -> rows.getLong(2), "07009");
        assertState(() -> shop.connect("?role=acme&role="), "08001");
        statement.close();
        assertState(rows::next, "24000");
        assertState(() -> statement.executeQuery("select 1"), "26000");
        connection.close();
        assertState(connection::createStatement, "08003");
    }

    @Test
    void servesAPoolFromManyThreads() {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(shop.server.jdbcUrl());
            pool.setMaximumPoolSize(3);
            IntStream.range(0, 60)
                    .parallel()
                    .forEach(limit -> assertThatCode(() -> {
                                try (Connection pooled = pool.getConnection()) {
                                    assertThat(lines(pooled.createStatement()
                                                    .executeQuery("select count(*) from numbers where n < " + limit)))
                                            .containsExactly(Integer.toString(limit));
                                }
                            })
                            .doesNotThrowAnyException());
        }
    }

    @Test
    void noticesThatTheServerHasGone(@TempDir Path folder) throws Exception {
        LaminaServer empty = LaminaServer.start(folder, 0);
        try (Connection orphan = DriverManager.getConnection(empty.jdbcUrl())) {
            assertThat(orphan.isValid(5)).isTrue();
            assertThatThrownBy(() -> orphan.createStatement().executeQuery("select 1"))
                    .hasMessageContaining("deploy");
            empty.close();
            assertThat(orphan.isValid(5)).isFalse();
        }
    }

    private static void assertState(ThrowingCallable call, String state) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getSQLState()).as(e.getMessage()).isEqualTo(state));
    }
}
