package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.insert;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.YearMonth;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.store.file.Disk;
import org.lamina.store.run.Outcome;

class ExtractionTest extends SourceFixture {
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowThatCommitsAfterALaterOneIsLoadedOnce(boolean keyed) {
        deploy(keyed, "watermark: changed_at, reconcile: 0");
        Runnable commit = source.executeLater(insert(1, "06-20", 5, "06-20 10:00"));
        source.execute(insert(2, "06-20", 7, "06-20 10:01"));
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("7 1");
        commit.run();
        warehouse.process();
        warehouse.assertMonths("6 12");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anIdThatCommitsAfterAHigherOneIsLoadedOnce(boolean keyed) {
        deploy(keyed, "watermark: id, reconcile: 0");
        source.execute(insert(101, "06-20", 1));
        warehouse.process();
        source.execute(insert(100, "06-20", 2));
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("3 2");
        assertThat(watermark()).isEqualTo("101");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsThatShareATimestampSurviveAnInterruptedRun(boolean keyed) {
        deploy(keyed, "watermark: changed_at, window: 2 rows, lookback: 0, reconcile: 0");
        source.execute(insert(1, "06-19", 1), insert(2, "06-19", 2), insert(3, "06-19", 4));
        warehouse.restart(new Disk() {
            @Override
            public void sync(Path file) throws IOException {
                throw new IOException("cut off");
            }
        });
        warehouse.refusal(Request.Process.of(), 1);
        warehouse.restart();
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("7 3");
        source.execute(insert(4, "06-19", 8));
        warehouse.process();
        warehouse.assertMonths("6 15");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunThatFindsNothingNewCommitsNothing(boolean keyed) {
        deploy(keyed, "watermark: changed_at");
        source.execute(insert(1, "06-19", 1), insert(2, "06-19", 2));
        warehouse.process();
        long before = warehouse.snapshotId();
        assertThat(warehouse.process().outcome()).isEqualTo(Outcome.UNCHANGED);
        assertThat(warehouse.snapshotId()).isEqualTo(before);
    }

    @Test
    void aCatchUpThatFailsKeepsItsWindowsAndResumes() {
        deploy(false, "watermark: sold_on, window: 1 day");
        source.execute(insert(1, "06-01", 1), insert(2, "06-02", 2), insert(3, "06-09", 4), insert(4, "06-10", 8));
        source.beforeRead(2, sql -> {
            throw new SQLException("permission denied", "42501");
        });
        RunResult failed = warehouse.attempt(Request.Process.of());
        assertThat(failed.exitStatus()).isEqualTo(5);
        assertThat(text(failed)).contains("watermarks start to 2024-06-02");
        assertThat(warehouse.total()).isEqualTo("3 2");
        assertThat(warehouse.ask(
                        "SELECT outcome, stage, watermarks, rows_written FROM runs WHERE operation = 'process'"))
                .containsExactly("failed read sale (window 3 of 4) sale start to 2024-06-02 2");
        warehouse.process();
        warehouse.assertMonths("6 15");
    }

    @Test
    void aRowThatCommitsDuringACatchUpIsNotPassedOver() {
        deploy(false, "watermark: id, window: 1 row, lookback: 5, reconcile: 0");
        source.execute(insert(10, "06-01", 1), insert(12, "06-01", 2), insert(13, "06-01", 4));
        source.beforeRead(1, sql -> source.execute(insert(9, "06-01", 8), insert(900, "06-01", 16)));
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("31 5");
    }

    @Test
    void salesAndTheirReturnsAppearInTheSameCommits() {
        source.execute("CREATE TABLE refund (sale_id BIGINT, made_on DATE)");
        warehouse.deploy(
                Shop.fedModel(source, true, "watermark: changed_at, window: 2 rows")
                        .replace(
                                "tables:",
                                "tables:\n  refund: {columns: {sale_id: bigint, made_on: date}, from: {source: erp, watermark: made_on}}"));
        for (int day = 1; day <= 6; day++) {
            source.execute(
                    insert(day, "06-0" + day, 1),
                    "INSERT INTO refund VALUES (" + day + ", DATE '2024-06-0" + day + "')");
        }
        Set<String> seen = new LinkedHashSet<>();
        source.beforeQuery(sql -> seen.add(warehouse.latest(snapshot ->
                snapshot.table("sale").rows() + "/" + snapshot.table("refund").rows())));
        warehouse.process();
        assertThat(seen).containsExactly("0/0", "2/2", "4/4");
        assertThat(warehouse.ask("SELECT count(*) FROM refund")).containsExactly("6");
    }

    @Test
    void aBadRowInOneTableLeavesAllTablesAsTheyWere() {
        source.execute("CREATE TABLE product (id INTEGER, brand VARCHAR(9))", "INSERT INTO product VALUES (1, 'A')");
        source.execute("INSERT INTO sale (sold_on, amount) VALUES (DATE '2024-06-01', 1)");
        warehouse.deploy(Shop.model("key: id, from: {source: erp}", "from: {source: erp}") + Shop.sources(source));
        assertThat(warehouse.refusal(Request.Process.of(), 1))
                .contains("table sale in source erp", "column id", "NULL");
        assertThat(warehouse.ask("SELECT count(*) FROM product")).containsExactly("0");
    }

    @Test
    void aTimestampInTheFutureDoesNotHideLaterRows() {
        deploy(false, "watermark: changed_at, reconcile: 0");
        source.execute(insert(1, "06-01", 1), insert(2, "06-01", 2, "12-31 00:00"));
        warehouse.process();
        source.execute(insert(3, "06-02", 4));
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("7 3");
        assertThat(watermark()).isEqualTo("2024-06-02 12:00:00");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rowsWithoutAWatermarkAreLoadedOnce(boolean keyed) {
        deploy(keyed, "watermark: changed_at, reconcile: 0");
        source.execute(insert(1, "06-01", 1), "INSERT INTO sale (id, amount) VALUES (2, 2)");
        warehouse.process();
        source.execute("INSERT INTO sale (id, amount) VALUES (3, 4)");
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("7 3");
    }

    @Test
    void anUpdateMovesARowToAnotherMonthAndAFlagDeletesOne() {
        deploy(true, "watermark: changed_at, deleted: gone, reconcile: 0");
        source.execute(insert(1, "01-10", 1), insert(2, "01-11", 2), insert(3, "02-01", 4));
        warehouse.process();
        source.execute(
                "UPDATE sale SET sold_on = DATE '2024-03-01', changed_at = TIMESTAMP '2024-06-01 00:00:00' WHERE id = 1",
                "UPDATE sale SET gone = TRUE, changed_at = TIMESTAMP '2024-06-01 00:00:00' WHERE id = 3");
        warehouse.process();
        warehouse.assertMonths("1 2", "3 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void countingRecentDaysCatchesPhysicalDeletes(boolean keyed) {
        deploy(keyed, "watermark: changed_at");
        source.execute(
                insert(1, "06-01", 1),
                insert(2, "06-02", 2),
                insert(3, "06-03", 4),
                insert(4, "06-03", 8),
                insert(5, "06-09", 16));
        warehouse.process();
        source.execute("DELETE FROM sale WHERE id IN (2, 4)");
        assertThat(text(warehouse.process())).contains("2024-06-02..2024-06-03");
        warehouse.assertMonths("6 21");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deletingTheLatestDayIsNoPurge(boolean keyed) {
        deploy(keyed, "watermark: changed_at");
        source.execute(insert(1, "06-01", 1), insert(2, "06-02", 2), insert(3, "06-02", 4));
        warehouse.process();
        source.execute("DELETE FROM sale WHERE id > 1");
        warehouse.process();
        warehouse.assertMonths("6 1");
    }

    @ParameterizedTest
    @CsvSource({"true, changed_at", "false, changed_at", "false, id"})
    void lateRowsDoNotMakeAPurgeLookLikeDeletes(boolean keyed, String watermark) {
        deploy(keyed, "watermark: " + watermark);
        source.execute(insert(1, "01-15", 1), insert(2, "02-05", 2));
        warehouse.process();
        source.execute("DELETE FROM sale WHERE id = 1", insert(3, "01-10", 4, "02-06 12:00"));
        warehouse.process();
        warehouse.assertMonths("1 5", "2 2");
        source.execute(insert(4, "01-15", 8, "02-07 12:00"));
        warehouse.process();
        warehouse.repair(false);
        warehouse.assertMonths("1 13", "2 2");
        warehouse.repair(true);
        warehouse.process();
        warehouse.assertMonths("1 12", "2 2");
    }

    @Test
    void withoutAKeyAnOldRowThatIsUpdatedIsNotDoubled() {
        deploy(false, "watermark: changed_at, reconcile: 1 day");
        source.execute(insert(1, "01-10", 1), insert(2, "05-01", 2), insert(3, "06-01", 4));
        warehouse.process();
        source.execute("UPDATE sale SET amount = 10, changed_at = TIMESTAMP '2024-06-02 00:00:00' WHERE id = 1");
        warehouse.process();
        warehouse.assertMonths("1 10", "5 2", "6 4");
    }

    @Test
    void untilStopsAtAWatermark() {
        deploy(false, "watermark: sold_on");
        source.execute(insert(1, "06-01", 1), insert(2, "06-02", 2), insert(3, "06-03", 4));
        warehouse.run(new Request.Process(List.of("sale"), Optional.of("2024-06-02"), false, false));
        assertThat(warehouse.total()).isEqualTo("3 2");
        assertThat(warehouse.refusal(new Request.Process(List.of(), Optional.of("soon"), false, false), 2))
                .contains("sale.sold_on", "soon");
        warehouse.process();
        assertThat(warehouse.total()).isEqualTo("7 3");
    }

    @Test
    void aLateRowRewritesNoOtherMonth() {
        deploy(true, "watermark: changed_at");
        source.execute(insert(1, "01-10", 10), insert(2, "02-10", 20));
        warehouse.process();
        List<String> february = warehouse.segments("2024-02");
        source.execute(insert(3, "01-20", 5, "06-19 08:00"));
        warehouse.process();
        assertThat(warehouse.segments("2024-01")).hasSize(1);
        assertThat(warehouse.segments("2024-02")).isEqualTo(february);
        warehouse.assertMonths("1 15", "2 20");
    }

    @Test
    void reprocessingAMergedMonthReplacesIt() {
        deploy(false, "watermark: changed_at, window: 1 day");
        source.execute(insert(1, "05-01", 1), insert(2, "05-02", 2), insert(3, "05-03", 4), insert(4, "06-01", 8));
        warehouse.process();
        Request may = new Request.Reprocess("sale", YearMonth.of(2024, 5), false);
        warehouse.run(may);
        warehouse.assertMonths("5 7", "6 8");

        source.execute("UPDATE sale SET amount = 10 * amount");
        long before = warehouse.snapshotId();
        warehouse.run(may);
        assertThat(warehouse.snapshotId()).isEqualTo(before + 1);
        assertThat(warehouse.segments("2024-05")).hasSize(1);
        warehouse.assertMonths("5 70", "6 8");
    }

    @Test
    void aRollbackReturnsTheWatermarkWithTheRows() {
        deploy(false, "watermark: changed_at, window: 1 day");
        source.execute(insert(1, "05-01", 10));
        warehouse.process();
        source.execute(insert(2, "05-08", 15), insert(3, "05-09", 5));
        warehouse.process();
        warehouse.run(new Request.Rollback(OptionalLong.empty()));
        assertThat(warehouse.total()).isEqualTo("10 1");
        assertThat(watermark()).isEqualTo("2024-05-01 12:00:00");
        warehouse.process();
        warehouse.assertMonths("5 30");
    }

    @Test
    void aNewColumnIsFilledByTheNextRun() {
        String model = Shop.fedModel(source, false, "watermark: changed_at");
        warehouse.deploy(model.replace("id: bigint, ", ""));
        source.execute(insert(7, "01-01", 1), insert(8, "06-01", 2));
        warehouse.process();
        assertThat(text(warehouse.deploy(model))).contains("Reset the watermark of table sale");
        warehouse.process();
        assertThat(warehouse.ask("SELECT id, amount FROM sale ORDER BY id")).containsExactly("7 1", "8 2");
    }
}
