package org.lamina.benchmarks.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.soak.Leftovers;
import org.lamina.benchmarks.soak.Shop;
import org.lamina.benchmarks.soak.Step;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;

/** Fails or cuts every step of a run in turn. The store has to be as before or as after, and the run repeatable. */
class FaultTest {
    /** The runs that are interrupted. */
    enum Work {
        APPEND(Shop::appendRefunds),
        UPSERT(Shop::upsertSales),
        CHANGE_OF_DIMENSION(Shop::changeProducts),
        MERGE(shop -> Step.merge("sale")),
        CLEAN_UP(shop -> Step.cleanUp());

        @SuppressWarnings("ImmutableEnumChecker")
        private final Drawing drawing;

        Work(Drawing drawing) {
            this.drawing = drawing;
        }
    }

    interface Drawing {
        Step draw(Shop shop) throws IOException, SQLException;
    }

    @TempDir
    Path folder;

    private Path original;
    private Request request;
    private long idBefore;
    private List<Answer> before;
    private List<Answer> after;

    @ParameterizedTest
    @EnumSource
    void aKillOrAPowerCutLeavesTheSnapshotBeforeOrAfter(Work work) throws Exception {
        prepare(work);
        Path running = Images.copy(original, folder.resolve("running"));
        Images images;
        try (OpenStore store = new OpenStore(running)) {
            images = new Images(running, folder.resolve("images"), store.disk);
            store.disk.listen(images);
            store.run(request).orThrow();
        }
        Set<Long> reopenedAt = new HashSet<>();
        for (Path image : images.taken()) {
            assertThatCode(() -> {
                try (OpenStore store = new OpenStore(image)) {
                    reopenedAt.add(store.snapshotId());
                    recover(store);
                }
                assertThat(Leftovers.afterCleanUp(image)).isEmpty();
            }).as("%s", image.getFileName()).doesNotThrowAnyException();
        }
        assertThat(reopenedAt).isEqualTo(work == Work.CLEAN_UP ? Set.of(idBefore) : Set.of(idBefore, idBefore + 1));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CLEAN_UP")
    void aFailedStepOrAFullDiskChangesNothing(Work work) throws Exception {
        prepare(work);
        List<SteppedDisk.Kind> steps = new ArrayList<>();
        try (OpenStore store = new OpenStore(Images.copy(original, folder.resolve("counted")))) {
            store.disk.listen(steps::add);
            store.run(request).orThrow();
        }
        assertThat(steps).containsAll(EnumSet.complementOf(EnumSet.of(SteppedDisk.Kind.DELETE)));
        for (int step = 0; step < steps.size(); step++) {
            for (boolean full : List.of(false, true)) {
                Failure failure = new Failure(step, full);
                assertThatCode(() -> failAndRecover(failure))
                        .as("step %d, %s, disk full: %b", step, steps.get(step), full)
                        .doesNotThrowAnyException();
            }
        }
    }

    private void failAndRecover(Failure failure) throws IOException {
        Path copy = Images.copy(original, Files.createTempDirectory(folder, "failing"));
        try (OpenStore store = new OpenStore(copy)) {
            store.disk.listen(failure);
            RunResult result = store.run(request);
            assertThat(failure.failed).isNotNull();
            if (failure.failed == SteppedDisk.Kind.COMMITTED || failure.failed == SteppedDisk.Kind.DELETE) {
                assertThat(store.snapshotId()).isEqualTo(idBefore + 1);
                assertThat(result.exitStatus()).as("a run that committed must not say that nothing changed").isIn(0, 5);
            } else {
                assertThat(store.snapshotId()).isEqualTo(idBefore);
                assertThat(result.exitStatus()).isEqualTo(1);
                assertThat(result.error().orElseThrow()).hasMessageContaining(failure.message());
                assertThat(Folders.files(copy.resolve("files"))).hasSameSizeAs(Folders.files(original.resolve("files")));
            }
            store.disk.listen(kind -> {});
            recover(store);
        }
        assertThat(Leftovers.afterCleanUp(copy)).isEmpty();
    }

    private void recover(OpenStore store) {
        store.requireState(store.snapshotId() == idBefore ? before : after);
        store.run(request).orThrow();
        store.requireState(after);
        assertThat(store.snapshotId()).isLessThanOrEqualTo(idBefore + 1);
    }

    /** A merge commits a month at a time, so it gets one month, and a load two. */
    private void prepare(Work work) throws Exception {
        original = folder.resolve("original");
        try (Shop shop = new Shop(folder, 1, 20, work == Work.MERGE ? 1 : 2);
                OpenStore store = new OpenStore(original)) {
            store.run(shop.deployment()).orThrow();
            for (Step step : List.of(shop.changeProducts(), shop.appendRefunds(), shop.upsertSales(), Step.merge("sale"), shop.upsertSales())) {
                store.run(step.request(folder)).orThrow();
            }
            idBefore = store.snapshotId();
            before = shop.answers();
            request = work.drawing.draw(shop).request(folder);
            after = shop.answers();
        }
    }

    /** Fails one step or, as a full disk does, every step from there on that needs space. */
    private static final class Failure implements SteppedDisk.Listener {
        private final boolean full;
        private int stepsLeft;
        private SteppedDisk.Kind failed;

        Failure(int step, boolean full) {
            this.stepsLeft = step;
            this.full = full;
        }

        String message() {
            return full ? "No space left on device" : "Input/output error";
        }

        @Override
        public void before(SteppedDisk.Kind kind) throws IOException {
            if (stepsLeft-- == 0) {
                failed = kind;
                throw new IOException(message());
            }
            if (failed != null && full && kind != SteppedDisk.Kind.DELETE) {
                throw new IOException(message());
            }
        }
    }
}
