package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.store.run.Outcome;

class HistoryTest extends WarehouseFixture {
    private static final Request UNDO = new Request.Rollback(OptionalLong.empty());

    @BeforeEach
    void loadShop() {
        warehouse.deploy(Shop.model("", ""));
        warehouse.load("sale", csv(1, "01-05", 10));
    }

    @Test
    void aRollbackFreesBatchIdsAndCanBeUndone() {
        Request batch = warehouse.loading("sale", csv(2, "01-06", 20), null, "b");
        warehouse.run(batch);
        warehouse.run(warehouse.operations().housekeep().orElseThrow());
        assertThat(text(warehouse.run(UNDO))).contains("Returned to snapshot 2", "load sale, batch b");
        assertThat(warehouse.total()).isEqualTo("10 1");
        warehouse.run(UNDO);
        assertThat(warehouse.run(batch).outcome()).isEqualTo(Outcome.UNCHANGED);
        warehouse.run(new Request.Rollback(OptionalLong.of(2)));
        warehouse.run(warehouse.loading("sale", csv(2, "01-06", 5), null, "b"));
        warehouse.run(new Request.CleanUp(OptionalInt.of(1)));
        warehouse.assertMonths("1 15");
    }

    @Test
    void textThatWasLoadedAfterARollbackIsNotTakenForWhatWasUndone() {
        warehouse.load("product", "id,brand\n1,A\n");
        warehouse.assertBrands("A 10");
        warehouse.run(UNDO);
        warehouse.load("product", "id,brand\n1,B\n");
        warehouse.assertBrands("B 10");
    }

    @Test
    void aRollbackBringsBackADiscardedColumn() {
        Request.Deploy smaller = warehouse.deployment(Shop.model("", "").replace("id: bigint, ", ""));
        warehouse.run(new Request.Deploy(smaller.path(), smaller.text(), true, false));
        warehouse.run(UNDO);
        assertThat(warehouse.ask("SELECT id FROM sale")).containsExactly("1");
    }

    @Test
    void snapshotsExpireAWeekAfterTheyWereReplacedAndTakeTheirFilesAlong() {
        Path increment = warehouse.file(warehouse.segments("2024-01").get(0));
        warehouse.clock().advance(Duration.ofDays(30));
        warehouse.run(new Request.Merge("sale", Optional.empty()));
        warehouse.clock().advance(Duration.ofDays(6));
        warehouse.operations().housekeep();
        assertThat(increment).exists();
        warehouse.clock().advance(Duration.ofDays(2));
        warehouse.operations().housekeep();
        assertThat(increment).doesNotExist();
        assertThat(warehouse.ask("SELECT snapshot_id FROM snapshots")).containsExactly("3");
        assertThat(warehouse.refusal(new Request.Rollback(OptionalLong.of(2)), 2))
                .contains("has expired");
        assertThat(warehouse.refusal(new Request.Rollback(OptionalLong.of(9)), 2))
                .contains("does not exist");
        warehouse.assertMonths("1 10");
    }
}
