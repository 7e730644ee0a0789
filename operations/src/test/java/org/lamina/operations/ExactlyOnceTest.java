package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.loader.request.LoadMode;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.file.Disk;
import org.lamina.store.run.Outcome;

class ExactlyOnceTest extends WarehouseFixture {
    private static final String TWO_MONTHS = Shop.HEADER + "1,2024-01-31,1,5,\n2,2024-02-01,1,7,\n";

    @BeforeEach
    void deployShop() {
        warehouse.deploy(Shop.model("", ""));
    }

    @Test
    void aBatchCommitsOnceForGoodAndItsIdTakesNoOtherRows() {
        Request batch = warehouse.loading("sale", csv(1, "01-05", 10, 20), null, "b1");
        warehouse.run(batch);
        assertThat(text(warehouse.run(batch))).contains("Batch b1 is a repeat");
        warehouse.assertMonths("1 30");

        warehouse.clock().advance(Duration.ofDays(31));
        warehouse.run(new Request.CleanUp(OptionalInt.of(1)));
        assertThat(warehouse.run(batch).outcome()).isEqualTo(Outcome.UNCHANGED);
        assertThat(warehouse.refusal(warehouse.loading("sale", csv(3, "01-05", 40), null, "b1"), 1))
                .contains("b1", "other content");
        assertThat(warehouse.total()).isEqualTo("30 2");
    }

    @Test
    void aLoadThatDiesAfterAnyFileIsWholeAfterItsRetry() {
        Request load = warehouse.loading("sale", TWO_MONTHS, null, null);
        int files = 0;
        for (boolean done = false; !done; files++) {
            warehouse.restart(dyingAfter(files));
            done = warehouse.attempt(load).error().isEmpty();
            warehouse.restart();
            assertThat(warehouse.total()).isEqualTo(done ? "12 2" : "null 0");
        }
        assertThat(files).isGreaterThan(4);
        warehouse.run(load);
        warehouse.assertMonths("1 5", "2 7");
    }

    @Test
    void twoRunsOfOneLoadAtOnceLoadItOnce() {
        Request load = warehouse.loading("sale", TWO_MONTHS, null, null);
        List<CompletableFuture<RunResult>> runs = Stream.generate(
                        () -> warehouse.operations().prepare(load, Duration.ofMinutes(1), RunListener.NONE))
                .limit(2)
                .map(job -> CompletableFuture.supplyAsync(job::run, task -> new Thread(task).start()))
                .toList();
        assertThat(runs)
                .extracting(run -> run.join().outcome())
                .containsExactlyInAnyOrder(Outcome.DONE, Outcome.UNCHANGED);
        warehouse.assertMonths("1 5", "2 7");
    }

    @Test
    void aCommitThatSeemsToFailAfterItTookEffectCountsAsDone() {
        warehouse.restart(new Disk() {
            @Override
            public void commit(Runnable publish) throws IOException {
                publish.run();
                throw new IOException("no answer");
            }
        });
        assertThat(warehouse.load("sale", TWO_MONTHS).outcome()).isEqualTo(Outcome.DONE);
        assertThat(warehouse.total()).isEqualTo("12 2");
    }

    @Test
    void anUnloadedBatchIsGoneAndItsIdIsFree() {
        warehouse.run(warehouse.loading("sale", csv(1, "01-05", 10), null, "a"));
        warehouse.run(warehouse.loading("sale", csv(2, "01-05", 20), null, "b"));
        warehouse.assertMonths("1 30");
        warehouse.run(new Request.Unload("sale", "a"));
        warehouse.run(warehouse.loading("sale", csv(3, "01-05", 5), null, "a"));
        warehouse.assertMonths("1 25");
    }

    @Test
    void anUpsertAppliesEvenIfItsContentCameBefore() {
        warehouse.load("sale", csv(1, "01-05", 10));
        for (String brand : List.of("A", "B", "A")) {
            warehouse.load("product", "id,brand\n1," + brand + "\n");
        }
        warehouse.assertBrands("A 10");
    }

    @Test
    void aReversalOffsetsItsFileOnce() {
        warehouse.load("sale", csv(1, "01-05", 10, 20));
        Request reversal = warehouse.loading("sale", csv(1, "01-05", 10, 20), LoadMode.Plain.REVERSE, null);
        warehouse.run(reversal);
        assertThat(text(warehouse.run(reversal))).contains("repeat");
        warehouse.assertMonths("1 0");
    }

    /** Leaves its files behind, as a killed process does. */
    private static Disk dyingAfter(int files) {
        AtomicInteger created = new AtomicInteger();
        return new Disk() {
            @Override
            public WritableByteChannel create(Path file) throws IOException {
                if (created.incrementAndGet() > files) {
                    throw new IOException("killed");
                }
                return Disk.super.create(file);
            }

            @Override
            public void delete(Path file) throws IOException {
                throw new IOException("killed");
            }
        };
    }
}
