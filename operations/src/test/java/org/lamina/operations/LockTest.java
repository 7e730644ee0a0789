package org.lamina.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.run.Outcome;

class LockTest extends WarehouseFixture {
    private final LockHolder holder = new LockHolder();
    private Request load;

    @BeforeEach
    void loadShop() {
        warehouse.deploy(Shop.model("", ""));
        warehouse.load("sale", csv(1, "01-05", 10));
        load = warehouse.loading("sale", csv(2, "01-06", 5), null, null);
    }

    @AfterEach
    void letGo() {
        holder.release();
    }

    @Test
    void aSecondWriterIsToldWhoHoldsTheLockWhileOthersGoOn() {
        CompletableFuture<RunResult> first = holder.start(warehouse.operations());
        assertThat(warehouse.refusal(load, 3))
                .contains(
                        "table sale",
                        "run 3: load sale",
                        "process " + ProcessHandle.current().pid(),
                        "since 2024-06-20T12:00:00Z");
        assertThat(warehouse.ask("SELECT lock_name FROM locks")).containsExactly("table sale");
        warehouse.refusal(new Request.Rollback(OptionalLong.empty()), 3);
        warehouse.load("product", "id,brand\n1,A\n");
        warehouse.run(new Request.Merge("sale", Optional.empty()));
        assertThat(warehouse.total()).isEqualTo("10 1");
        holder.release();
        first.join().orThrow();
        assertThat(warehouse.ask("SELECT lock_name FROM locks")).isEmpty();
    }

    @Test
    void aWriterThatWaitsGetsTheLockWhenItIsFree() {
        CompletableFuture<RunResult> first = holder.start(warehouse.operations());
        warehouse
                .operations()
                .prepare(load, Duration.ofMinutes(1), onWait(holder::release))
                .run()
                .orThrow();
        first.join().orThrow();
        assertThat(warehouse.total()).isEqualTo("15 2");
    }

    @Test
    void aRunCanBeCancelledWhileItWaits() {
        warehouse.run(new Request.Lock(Optional.empty(), ""));
        Job job = warehouse
                .operations()
                .prepare(
                        load,
                        Duration.ofMinutes(1),
                        onWait(() -> warehouse.operations().cancel(4)));
        assertThat(job.run().outcome()).isEqualTo(Outcome.CANCELLED);
        assertThat(warehouse.total()).isEqualTo("10 1");
    }

    @Test
    void aMaintenanceLockKeepsLoadsAndMergesOutUntilItIsReleased() {
        warehouse.run(new Request.Lock(Optional.of("sale"), "moving disks"));
        warehouse.restart();
        assertThat(warehouse.refusal(load, 3)).contains("maintenance", "moving disks");
        warehouse.refusal(new Request.Merge("sale", Optional.empty()), 3);
        assertThat(warehouse.operations().housekeep()).isEmpty();
        assertThat(text(warehouse.run(new Request.MergeDue()))).contains("left for later");
        warehouse.load("product", "id,brand\n1,A\n");
        warehouse.run(new Request.Unlock(Optional.of("sale")));
        warehouse.run(load);
        warehouse.assertMonths("1 15");
    }

    @Test
    void aRunThatEndsWhileTheCatalogTakesNoWritesIsSettledLater() throws SQLException {
        try (Connection catalog = DriverManager.getConnection(
                        "jdbc:sqlite:" + warehouse.store().folder().resolve("catalog.db"));
                Statement statement = catalog.createStatement()) {
            statement.execute(
                    "CREATE TRIGGER locks_stay BEFORE DELETE ON processing_lock BEGIN SELECT RAISE(FAIL, 'full'); END");
            statement.execute("CREATE TRIGGER runs_stay BEFORE UPDATE OF outcome ON run WHEN new.outcome <> 'running'"
                    + " BEGIN SELECT RAISE(FAIL, 'full'); END");
            warehouse.refusal(load, 1);
            statement.execute("DROP TRIGGER locks_stay");
            statement.execute("DROP TRIGGER runs_stay");
        }
        warehouse.run(load);
        assertThat(warehouse.ask("SELECT outcome FROM runs WHERE run >= 3")).containsExactly("failed", "done");
    }

    @Test
    void aKilledProcessFreesItsLockAtOnce() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process other = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LockHolder.class.getName(),
                        warehouse.store().folder().toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("holding");
            assertThat(warehouse.refusal(load, 3)).contains("process " + other.pid());
        } finally {
            other.destroyForcibly().waitFor();
        }
        warehouse.run(load);
        assertThat(warehouse.ask("SELECT outcome FROM runs WHERE run >= 3"))
                .containsExactly("killed", "locked", "done");
    }

    private static RunListener onWait(Runnable action) {
        return new RunListener() {
            @Override
            public void notice(String message) {
                action.run();
            }
        };
    }
}
