package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.insert;

import java.io.IOException;
import java.nio.file.Files;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.store.catalog.FileEntry;

class VerifySourceTest extends SourceFixture {
    private static final String PURGE_JANUARY = "DELETE FROM sale WHERE sold_on < DATE '2024-02-01'";

    private void loadThreeMonths(boolean keyed, String settings) {
        deploy(keyed, settings);
        source.execute(
                insert(1, "01-10", 1),
                insert(2, "01-20", 2),
                insert(3, "02-10", 4),
                insert(4, "02-20", 8),
                insert(5, "03-10", 16));
        warehouse.process();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowOlderThanTheLookBackIsFoundAndOnlyItsMonthIsRedone(boolean keyed) {
        loadThreeMonths(keyed, "watermark: changed_at, reconcile: 1 day");
        source.execute(insert(6, "02-10", 32));
        warehouse.process();
        RunResult found = warehouse.verifySource();
        assertThat(found.exitStatus()).isEqualTo(4);
        assertThat(found.report())
                .contains("sale 2024-02: 2 rows here and 3 in the source; "
                        + (keyed ? "" : "id sums to 7 here and 13 in the source; ")
                        + "amount sums to 12 here and 44 in the source. The rows of 2024-02-10 differ.");

        List<String> january = warehouse.segments("2024-01");
        assertThat(warehouse.repair(false).exitStatus()).isZero();
        assertThat(warehouse.segments("2024-01")).isEqualTo(january);
        assertThat(warehouse.verifySource().exitStatus()).isZero();
        warehouse.assertMonths("1 3", "2 44", "3 16");
    }

    @Test
    void changesThatKeepEverySumAreFoundToo() {
        loadThreeMonths(true, "watermark: changed_at");
        source.execute("UPDATE sale SET product_id = 2 WHERE id = 2");
        assertThat(text(warehouse.verifySource())).contains("The rows of 2024-01-20 differ.");
    }

    @Test
    void rowsPastTheWatermarkAreNoDifference() {
        loadThreeMonths(true, "watermark: changed_at");
        source.execute(
                insert(6, "03-11", 32),
                "UPDATE sale SET amount = 0, changed_at = TIMESTAMP '2024-04-01 00:00:00' WHERE id = 1");
        RunResult result = warehouse.verifySource();
        assertThat(result.exitStatus()).isZero();
        assertThat(text(result)).contains("past the watermark: 2 rows").doesNotContain("purged");
    }

    @ParameterizedTest
    @CsvSource({"true, 'watermark: changed_at'", "false, 'watermark: id'", "false, 'table: sale'", "true, 'table: sale'"
    })
    void whatTheSourceHasPurgedStaysUntilItIsDroppedOnPurpose(boolean keyed, String settings) {
        loadThreeMonths(keyed, settings);
        source.execute(PURGE_JANUARY, insert(6, "03-11", 32));
        assertThat(text(warehouse.process())).contains("purged rows of 2024-01-10, 2024-01-20");
        source.execute("UPDATE sale SET amount = 5 WHERE id = 3");
        assertThat(text(warehouse.repair(false))).contains("purged", "1 repaired");
        assertThat(warehouse.refusal(new Request.Reprocess("sale", YearMonth.of(2024, 1), false), 1))
                .contains("--drop-purged");
        assertThat(warehouse.verifySource().exitStatus()).isZero();
        warehouse.assertMonths("1 3", "2 13", "3 48");

        warehouse.repair(true);
        warehouse.assertMonths("2 13", "3 48");
    }

    @ParameterizedTest
    @CsvSource({"true, 'watermark: changed_at'", "false, 'watermark: id'", "true, 'table: sale'"})
    void aLateRowDoesNotMakeAPurgedMonthLookWhole(boolean keyed, String settings) {
        loadThreeMonths(keyed, settings);
        source.execute(PURGE_JANUARY, insert(6, "01-05", 32, "06-01 00:00"));
        warehouse.process();
        warehouse.repair(false);
        warehouse.assertMonths("1 35", "2 12", "3 16");
    }

    @ParameterizedTest
    @ValueSource(strings = {"watermark: id", "watermark: changed_at", "table: sale"})
    void anEmptiedSourceEmptiesNothing(String settings) {
        loadThreeMonths(false, settings);
        source.execute("DELETE FROM sale");
        warehouse.process();
        warehouse.repair(false);
        assertThat(warehouse.total()).isEqualTo("31 5");
    }

    @Test
    void aTableWithoutAPartitionIsRepairedByItsWatermark() {
        warehouse.deploy(
                Shop.fedModel(source, true, "watermark: id, lookback: 0").replace("partition: sold_on,", ""));
        source.execute(
                insert(1, "01-10", 1), insert(2, "01-10", 2), insert(5000, "01-10", 4), insert(5001, "01-10", 8));
        warehouse.process();
        source.execute("UPDATE sale SET amount = 20 WHERE id = 2");
        assertThat(text(warehouse.repair(false))).contains("with id from 0 up to 1000");
        assertThat(warehouse.total()).isEqualTo("33 4");
    }

    @Test
    void aDamagedDictionaryHasItsTableReadAgain() throws IOException {
        loadThreeMonths(true, "watermark: changed_at");
        warehouse.load("product", "id,brand\n1,A\n");
        for (FileEntry file :
                warehouse.latest(snapshot -> snapshot.table("sale").files())) {
            if (file.role() instanceof FileEntry.Codes) {
                Files.delete(warehouse.file(file.id()));
            }
        }
        warehouse.restart();
        assertThat(text(warehouse.repair(false))).contains("sale (a dictionary)", "1 repaired");
        warehouse.assertBrands("A 31");
    }

    @Test
    void whatARepairCannotCureRemainsADifference() {
        loadThreeMonths(true, "watermark: changed_at");
        source.execute(insert(3, "02-10", 4));
        RunResult result = warehouse.repair(false);
        assertThat(result.exitStatus()).isEqualTo(4);
        assertThat(text(result)).contains("After the repair, sale 2024-02: 2 rows here and 3 in the source");
    }

    @Test
    void aDimensionThatIsReadWholeFollowsItsSourceUnlessThatIsEmpty() {
        source.execute(
                "CREATE TABLE product (id INTEGER, brand VARCHAR(9))", "INSERT INTO product VALUES (1, 'A'), (2, 'B')");
        warehouse.deploy(Shop.model("", "from: {source: erp}") + Shop.sources(source));
        warehouse.process();
        source.execute("DELETE FROM product WHERE id = 1", "UPDATE product SET brand = 'C'");
        warehouse.process();
        source.execute("DELETE FROM product");
        assertThat(text(warehouse.process())).contains("purged");
        assertThat(warehouse.ask("SELECT * FROM product")).containsExactly("2 C");
    }

    @Test
    void aDamagedMonthIsReadAgainUnlessItsSourceLacksRows() throws IOException {
        loadThreeMonths(true, "watermark: changed_at");
        Files.delete(warehouse.file(warehouse.segments("2024-02").get(0)));
        warehouse.restart();
        assertThat(text(warehouse.verifySource())).contains("sale (rows of 2024-02)", "it is missing");
        assertThat(warehouse.repair(false).exitStatus()).isZero();
        warehouse.assertMonths("1 3", "2 12", "3 16");

        source.execute(PURGE_JANUARY);
        Files.delete(warehouse.file(warehouse.segments("2024-01").get(0)));
        assertThat(warehouse.refusal(new Request.Verify(List.of(), false, true, false), 1))
                .contains("2 rows in 2024-01", "--drop-purged");
    }
}
