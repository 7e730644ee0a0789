package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.store.Transaction;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

/** What queries and the state tables show while runs come and go. */
class AnswersTest extends WarehouseFixture {
    @BeforeEach
    void deployShop() {
        warehouse.deploy(Shop.model("", ""));
        warehouse.load("product", "id,brand\n1,A\n2,B\n");
    }

    @Test
    void aDayWithoutItsAggregateStillCounts() {
        IntStream.rangeClosed(1, 3).forEach(day -> warehouse.load("sale", csv(day, "06-0" + day, 10)));
        try (HeldLocks locks = warehouse.store().locks().acquire(List.of(), "test", Duration.ZERO);
                Transaction transaction = warehouse.store().begin(locks)) {
            TableSnapshot sale = transaction.snapshot().table("sale");
            sale.aggregates(sale.segments().get(1)).forEach(transaction::retire);
            transaction.commit("drop an aggregate");
        }
        assertThat(warehouse.ask("SELECT segments, aggregates FROM partitions WHERE table_name = 'sale'"))
                .containsExactly("3 2");
        warehouse.assertMonths("6 30");
    }

    @Test
    void daysAndMonthsThatWereNeverLoadedShowAsGaps() {
        for (String day : List.of("01-28", "01-30", "03-02")) {
            warehouse.load("sale", csv(1, day, 10));
        }
        assertThat(
                        warehouse.ask(
                                "SELECT partition_month, row_count, missing_days, gaps FROM partitions WHERE table_name = 'sale'"))
                .containsExactly(
                        "2024-01 2 2 2024-01-29, 2024-01-31",
                        "2024-02 0 29 2024-02-01..2024-02-29",
                        "2024-03 1 1 2024-03-01");
    }

    @Test
    void aQueryKeepsItsSnapshotThroughALoadAMergeAndACleanUp() {
        warehouse.load("sale", csv(1, "01-05", 10));
        try (SnapshotLease paused = warehouse.store().pin()) {
            warehouse.load("sale", csv(2, "01-06", 5));
            warehouse.run(new Request.Merge("sale", Optional.empty()));
            warehouse.run(new Request.CleanUp(OptionalInt.of(1)));
            assertThat(warehouse.file(
                            paused.snapshot().table("sale").segments().get(0).id()))
                    .exists();
            assertThat(warehouse.ask("SELECT sum(amount) FROM sale", paused.snapshot()))
                    .containsExactly("10");
        }
        warehouse.assertMonths("1 15");
    }

    @Test
    void membersAddUpToTheTotalWithAnUnknownOne() {
        warehouse.load("sale", Shop.HEADER + "1,2024-01-05,1,1,\n2,2024-01-05,2,2,\n3,2024-01-05,99,4,\n");
        warehouse.assertBrands("A 1", "B 2", "null 4");
        assertThat(warehouse.total()).isEqualTo("7 3");
        warehouse.assertMonths("1 7");
        assertThat(warehouse.total()).isEqualTo("7 3");
        warehouse.assertBrands("A 1", "B 2", "null 4");
    }

    @Test
    void theLogShowsWhatEachRunDid() {
        warehouse.load("sale", csv(1, "01-05", 10, 20));
        warehouse.attempt(warehouse.loading("sale", Shop.HEADER + "1,2024-01-05,1,many,\n", null, "b7"));
        assertThat(
                        warehouse.ask(
                                "SELECT run, operation, subject, outcome, rows_read, rows_written, rows_rejected, snapshot_id FROM runs WHERE run > 2"))
                .containsExactly("3 load sale done 2 2 0 3", "4 load sale, batch b7 failed 0 0 1 null");
        assertThat(warehouse.ask("SELECT error FROM runs WHERE run = 4").get(0)).contains("rows.csv", "amount", "many");
        assertThat(warehouse.ask("SELECT description FROM snapshots WHERE snapshot_id = 3"))
                .containsExactly("run 3: load sale");
    }

    @Test
    void housekeepingMergesClosedMonthsAndCrowdedOnes() {
        assertThat(warehouse.operations().housekeep()).isEmpty();
        for (int load = 0; load < 2; load++) {
            warehouse.load("sale", csv(load, "05-05", 1));
            warehouse.load("sale", csv(load, "06-05", 1));
        }
        warehouse.run(warehouse.operations().housekeep().orElseThrow());
        assertThat(warehouse.segments("2024-05")).hasSize(1);
        assertThat(warehouse.segments("2024-06")).hasSize(2);
        assertThat(warehouse.operations().housekeep()).isEmpty();

        IntStream.range(2, 16).forEach(load -> warehouse.load("sale", csv(load, "06-05", 1)));
        warehouse.run(warehouse.operations().housekeep().orElseThrow());
        assertThat(warehouse.segments("2024-06")).hasSize(1);
    }
}
