package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.YearMonth;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.operations.request.Request;

/** What {@code process} does about archived months that its source still has, changes or purges. */
class ArchivedSourceTest extends SourceFixture {
    @ParameterizedTest
    @CsvSource({"true, 'watermark: id'", "false, 'watermark: id'", "true, 'table: sale'", "false, 'table: sale'"})
    void onlyLateFactsAreHeld(boolean keyed, String settings) {
        prepare(keyed, settings);
        assertThat(text(warehouse.process())).doesNotContain("held");
        assertThat(warehouse.verifySource().exitStatus()).isZero();

        source.execute(Shop.insert(4, "01-15", 5, "06-20 10:00"));
        assertThat(text(warehouse.process())).contains("1 row is held");
        assertThat(text(warehouse.process())).doesNotContain("held");
        assertThat(warehouse.segments("2024-01")).isEmpty();
        assertThat(warehouse.askAggregates("SELECT sum(amount) FROM sale")).containsExactly("31");

        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 16", "2 20");
        assertThat(warehouse.verifySource().exitStatus()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"true, 'watermark: id'", "false, 'watermark: id'", "true, 'table: sale'", "false, 'table: sale'"})
    void rowsThatTheSourcePurgesStillComeBack(boolean keyed, String settings) {
        prepare(keyed, settings);
        source.execute(Shop.insert(4, "01-20", 5, "06-20 10:00"));
        warehouse.process();
        source.execute("DELETE FROM sale WHERE id IN (1, 4)");
        warehouse.process();
        source.execute("DELETE FROM sale WHERE id = 2");
        warehouse.process();
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 16", "2 20");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateOfAnArchivedRowTakesItsPlace(boolean keyed) {
        prepare(keyed, "watermark: changed_at");
        source.execute("UPDATE sale SET amount = 12, changed_at = TIMESTAMP '2024-06-20 10:00:00' WHERE id = 1");
        assertThat(text(warehouse.process())).contains("1 row is held", "1 row is to be removed");
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 13", "2 20");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readingAllAgainForANewColumnDoublesNothing(boolean keyed) {
        String model = Shop.fedModel(source, keyed, "watermark: id");
        prepare(keyed, "watermark: id");
        warehouse.deploy(model.replace("changed_at: timestamp", "changed_at: timestamp, gone: boolean"));
        warehouse.process();
        warehouse.unarchive("2024-01");
        assertThat(warehouse.ask("SELECT count(*), count(gone), sum(amount) FROM sale"))
                .containsExactly("3 3 31");
    }

    @ParameterizedTest
    @ValueSource(strings = {"watermark: id", "table: sale"})
    void aDroppedMonthIsNotReadAgainUntilTheRetentionKeepsIt(String settings) {
        String model = Shop.model("from: {source: erp, " + settings + "}, retention: {keep: 4 months, then: drop}", "")
                + Shop.sources(source);
        warehouse.deploy(model);
        source.execute(Shop.insert(1, "01-15", 10));
        source.execute(Shop.insert(2, "02-15", 20));
        warehouse.process();
        warehouse.run(new Request.Retain(List.of(), false));
        warehouse.process();
        warehouse.assertMonths("2 20");
        assertThat(warehouse.verifySource().exitStatus()).isZero();

        warehouse.deploy(model.replace("4 months", "5 months"));
        warehouse.run(new Request.Reprocess("sale", YearMonth.of(2024, 1), false));
        warehouse.assertMonths("1 10", "2 20");
    }

    @ParameterizedTest
    @CsvSource({
        "true, 'watermark: id'",
        "false, 'watermark: id, lookback: 0'",
        "false, 'watermark: id'",
        "true, 'table: sale'",
        "false, 'table: sale'"
    })
    void lateRowsOnAPurgedDayReplaceNothing(boolean keyed, String settings) {
        prepare(keyed, settings);
        source.execute("DELETE FROM sale WHERE id < 3");
        IntStream.rangeClosed(4, 6).forEach(id -> source.execute(Shop.insert(id, "01-15", 100, "06-20 10:00")));
        assertThat(text(warehouse.process())).contains("3 rows are held").doesNotContain("to be removed");
        warehouse.process();
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 311", "2 20");
    }

    @Test
    void withNoWatermarkALateRowIsHeldAfterAPurge() {
        prepare(true, "table: sale");
        source.execute("DELETE FROM sale WHERE id < 3");
        source.execute(Shop.insert(4, "01-20", 5));
        assertThat(text(warehouse.process())).contains("1 row is held");
    }

    private void prepare(boolean keyed, String settings) {
        deploy(keyed, settings);
        source.execute(Shop.insert(1, "01-15", 10));
        source.execute(Shop.insert(2, "01-15", 1));
        source.execute(Shop.insert(3, "02-15", 20));
        warehouse.process();
        warehouse.archive("2024-01");
    }
}
