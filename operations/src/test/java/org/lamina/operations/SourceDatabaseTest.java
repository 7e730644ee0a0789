package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lamina.operations.Shop.insert;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.run.Outcome;

class SourceDatabaseTest extends SourceFixture {
    private void deployTable(String settings) {
        warehouse.deploy(
                "name: Shop\ntimezone: Europe/Zurich\ntables:\n  item: {" + settings + "}\n" + Shop.sources(source));
    }

    @Test
    void valuesOfEveryTypeArriveExactly() {
        source.execute(
                "CREATE TABLE item (a SMALLINT, b DECIMAL(20,4), c REAL, d CHAR(5), e VARCHAR(9), f BOOLEAN, g DATE, h TIMESTAMP,"
                        + " i TIMESTAMP WITH TIME ZONE)",
                "INSERT INTO item VALUES (-3, 12345678901234.5678, 0.1, 'ab', ' é😀 ', TRUE, DATE '2024-03-31',"
                        + " TIMESTAMP '2024-03-31 02:30:00.123456', " + instant("2024-01-31 23:30:00") + ")",
                "INSERT INTO item (e) VALUES ('')");
        deployTable(
                "columns: {a: integer, b: 'decimal(18,4)', c: double, d: text, e: text, f: boolean, g: date, h: timestamp,"
                        + " i: timestamp}, from: {source: erp}");
        warehouse.process();
        assertThat(warehouse.ask("SELECT * FROM item ORDER BY a NULLS LAST"))
                .containsExactly(
                        "-3 12345678901234.5678 0.1 ab  é😀  true 2024-03-31 2024-03-31 02:30:00.123456 2024-02-01 00:30:00",
                        "null null null null  null null null null");
        assertThat(warehouse.verifySource().exitStatus()).isZero();
    }

    @Test
    void aWatermarkOfInstantsRunsOnWhenClocksGoBack() {
        source.execute("CREATE TABLE item (amount INTEGER, made TIMESTAMP WITH TIME ZONE)");
        deployTable(
                "columns: {amount: integer, made: timestamp}, from: {source: erp, watermark: made, lookback: 0, reconcile: 0}");
        // 02:50, then 02:10 and 02:55 again in Zurich.
        for (String time : List.of("00:50", "01:10", "01:55")) {
            source.execute("INSERT INTO item VALUES (1, " + instant("2023-10-29 " + time + ":00") + ")");
            warehouse.process();
        }
        assertThat(warehouse.ask("SELECT count(*) FROM item")).containsExactly("3");
        assertThat(warehouse.ask("SELECT watermark FROM watermarks")).containsExactly("2023-10-29 02:55:00+01:00");
        assertThat(warehouse.verifySource().exitStatus()).isZero();
    }

    @Test
    void namesWithQuotesSpacesAndKeywordsStayNames() {
        source.execute(
                "CREATE TABLE \"my \"\"order\"\"; --\" (\"from\" INTEGER, \"a\"\" b\" INTEGER)",
                "INSERT INTO \"my \"\"order\"\"; --\" VALUES (1, 2)");
        deployTable(
                "columns: {from: integer, 'a\" b': integer}, from: {source: erp, table: 'my \"order\"; --', watermark: from}");
        warehouse.process();
        warehouse.process();
        assertThat(warehouse.ask("SELECT * FROM item")).containsExactly("1 2");
    }

    @Test
    void aSourceMayBeAQueryOrATableOfAnotherSchema() {
        source.execute(insert(1, "06-01", 3), insert(2, "06-01", 50));
        deployTable("columns: {id: bigint, twice: integer}, from: {source: erp, watermark: id,"
                + " query: 'SELECT id, 2 * amount AS twice FROM sale WHERE amount < 10; '}");
        warehouse.process();
        assertThat(warehouse.ask("SELECT * FROM item")).containsExactly("1 6");
        deployTable("columns: {id: bigint, twice: integer}, from: {source: erp, table: " + source.schema() + ".sale}");
        assertThat(warehouse.refusal(Request.Process.of(), 1)).contains("no column 'twice'", ".sale in source erp");
    }

    @Test
    void aPartitionMayComeThroughAReference() {
        source.execute(
                "CREATE TABLE days (id INTEGER, the_date TIMESTAMP)",
                "CREATE TABLE item (day_id INTEGER, amount INTEGER)");
        source.execute(
                "INSERT INTO days VALUES (1, TIMESTAMP '2024-01-30 00:00:00'), (2, TIMESTAMP '2024-01-31 00:00:00'),"
                        + " (3, TIMESTAMP '2024-02-01 00:00:00')",
                "INSERT INTO item VALUES (1, 1), (2, 2), (2, 4), (3, 8), (9, 16)");
        deployTable(
                "columns: {day_id: integer, amount: integer}, references: {day_id: days}, partition: day_id.the_date,"
                        + " from: {source: erp, watermark: day_id, window: 1, lookback: 0}}\n"
                        + "  days: {key: id, columns: {id: integer, the_date: date}, from: {source: erp}");
        warehouse.process();
        source.execute("DELETE FROM item WHERE amount = 4");
        warehouse.process();
        assertThat(warehouse.ask("SELECT partition_month, row_count FROM partitions WHERE table_name = 'item'"))
                .containsExactly("2024-01 2", "2024-02 1", "null 1");
        assertThat(text(warehouse.verifySource()))
                .contains("in 1 row, day_id matches no row of days", "no differences");
    }

    @Test
    void aValueThatDoesNotFitNamesItsColumn() {
        source.execute("CREATE TABLE item (price DECIMAL(9,3))", "INSERT INTO item VALUES (1.005)");
        deployTable("columns: {price: 'decimal(9,2)'}, from: {source: erp}");
        assertThat(warehouse.refusal(Request.Process.of(), 1))
                .contains("table item in source erp", "column price", "1.005");
        assertThat(warehouse.ask("SELECT rows_rejected FROM runs WHERE outcome = 'failed'"))
                .containsExactly("1");
    }

    @Test
    void aWatermarkThatTheSourceHoldsAsTextIsRefused() {
        source.execute("CREATE TABLE item (id VARCHAR(9))");
        deployTable("columns: {id: integer}, from: {source: erp, watermark: id}");
        assertThat(warehouse.refusal(Request.Process.of(), 2)).contains("watermark id", "Cast it in a query");
    }

    @Test
    void aDeleteFlagMayBeALetterANumberOrATime() {
        source.execute(
                "CREATE TABLE item (id INTEGER, letter CHAR(3), figure INTEGER, ended TIMESTAMP)",
                "INSERT INTO item VALUES (1, 'Y', 1, TIMESTAMP '2024-01-01 00:00:00'), (2, 'n', 0, NULL), (3, NULL, NULL, NULL)");
        for (String flag : List.of("letter", "figure", "ended")) {
            deployTable("columns: {id: integer}, from: {source: erp, deleted: " + flag + "}");
            warehouse.process();
            assertThat(warehouse.ask("SELECT id FROM item ORDER BY id")).containsExactly("2", "3");
        }
        source.execute("UPDATE item SET letter = '?'");
        deployTable("columns: {id: integer}, from: {source: erp, deleted: letter}");
        assertThat(warehouse.refusal(Request.Process.of(), 1)).contains("'?'", "neither yes nor no");
    }

    @Test
    void datesThatSqliteHoldsAsTextAreLoadedButAreNoWatermark() throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("source.db");
        String model = Shop.fedModel(source, true, "watermark: id").replace(source.url(), url);
        try (Connection sqlite = DriverManager.getConnection(url);
                Statement statement = sqlite.createStatement()) {
            statement.execute(
                    "CREATE TABLE sale (id INTEGER, sold_on DATE, product_id INTEGER, amount INTEGER, changed_at TIMESTAMP)");
            statement.execute(
                    "INSERT INTO sale VALUES (1, '2024-01-31', 1, 1, '2024-01-31T10:00:00'), (2, '2024-02-01', 1, 2, NULL),"
                            + " (3, '2024-02-01', 1, 4, NULL)");
            warehouse.deploy(model);
            warehouse.process();
            statement.execute("DELETE FROM sale WHERE id = 2");
            warehouse.process();
        }
        warehouse.assertMonths("1 1", "2 4");
        warehouse.deploy(model.replace("watermark: id", "watermark: changed_at"));
        assertThat(warehouse.refusal(Request.Process.of(), 2)).contains("watermark changed_at");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "watermark: changed_at, lookback: 5|2 hours",
                "watermark: sold_on, window: 2 hours|3 days",
                "watermark: id, lookback: 10s|like 1000",
                "watermark: id, lookback: -1|like 1000",
                "watermark: id, window: 0 rows|cannot be 0",
                "watermark: id, reconcile: 2 weeks|14 days",
                "window: 5 rows|needs a",
                "table: sale, query: SELECT 1|does not go with"
            })
    void aSettingThatCouldMeanTwoThingsIsRefused(String settings, String advice) {
        assertThat(warehouse.refusal(warehouse.deployment(Shop.fedModel(source, true, settings)), 2))
                .contains("line 5", advice);
    }

    @Test
    void transientErrorsAreRetriedAndThenGivenUpOn() {
        deploy(false, "watermark: changed_at");
        source.execute(insert(1, "06-01", 5));
        AtomicInteger queries = new AtomicInteger();
        // One failure in each stage, the last after the rows have been staged.
        source.beforeQuery(sql -> {
            if (Set.of(1, 4, 7).contains(queries.incrementAndGet())) {
                throw new SQLException("could not serialize access", "40001");
            }
        });
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("5 1");

        queries.set(0);
        source.beforeQuery(sql -> {
            queries.incrementAndGet();
            throw new SQLException("connection lost", "08006");
        });
        assertThat(warehouse.refusal(Request.Process.of(), 1)).contains("Source erp", "connection lost");
        assertThat(queries).hasValue(5);
    }

    @Test
    void aConnectionThatTheServerEndsIsReplaced() {
        assumeTrue(TestDatabase.isPostgres());
        deploy(false, "watermark: id, window: 1 row");
        source.execute(insert(1, "06-01", 1), insert(2, "06-01", 2));
        source.beforeRead(1, sql -> source.dropConnections());
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("3 2");
    }

    @Test
    void aSourceTableMayBeAlteredBetweenRuns() {
        warehouse.deploy(
                Shop.fedModel(source, true, "watermark: changed_at").replace(source.url(), source.directUrl()));
        for (int id = 1; id <= 8; id++) {
            source.execute(insert(id, "06-01", 1));
            warehouse.process();
        }
        source.execute("ALTER TABLE sale ADD COLUMN remark INTEGER", "UPDATE sale SET amount = 2");
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("16 8");
    }

    @Test
    void aRunThatIsCancelledWhileItLooksForItsTableSaysSo() {
        deploy(true, "watermark: changed_at");
        Job job = warehouse.operations().prepare(Request.Process.of(), Duration.ZERO, RunListener.NONE);
        source.execute("DROP TABLE sale");
        source.beforeQuery(sql -> {
            warehouse.operations().cancel(job.id());
            // Long enough for the run to hear of it.
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        });
        assertThat(job.run().outcome()).isEqualTo(Outcome.CANCELLED);
    }

    @Test
    void aCancelledRunStopsBeforeItsNextCommit() {
        deploy(false, "watermark: id, window: 1 row");
        source.execute(insert(1, "06-01", 1), insert(2, "06-01", 2));
        Job job = warehouse.operations().prepare(Request.Process.of(), Duration.ZERO, RunListener.NONE);
        source.beforeRead(
                1, sql -> assertThat(warehouse.operations().cancel(job.id())).isTrue());
        RunResult result = job.run();
        assertThat(result.outcome()).isEqualTo(Outcome.CANCELLED);
        assertThat(result.exitStatus()).isEqualTo(5);
        assertThat(warehouse.total()).isEqualTo("1 1");
        assertThat(warehouse.operations().cancel(job.id())).isFalse();
    }

    private static String instant(String utc) {
        return TestDatabase.isPostgres() ? "TIMESTAMPTZ '" + utc + "+00'" : "TIMESTAMP '" + utc + "+00:00'";
    }
}
