package org.lamina.benchmarks.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.soak.Shop;
import org.lamina.benchmarks.soak.Step;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;

/** Fails or cuts every step of a run in turn. The store has to be as before or as after, and the run repeatable. */
class FaultTest {
    /** The runs that are interrupted. */
    enum Work {
        APPEND,
        UPSERT,
        CHANGE_OF_DIMENSION,
        MERGE,
        CLEAN_UP
    }

    @TempDir
    Path folder;

    private Path data;
    private Request request;
    private long idBefore;
    private List<Answer> before;
    private List<Answer> after;

    @ParameterizedTest
    @EnumSource
    void aKillOrAPowerCutLeavesTheSnapshotBeforeOrAfter(Work work) throws Exception {
        Images images;
        try (OpenStore store = prepare(work)) {
            images = new Images(data, folder.resolve("images"), store.disk);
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
                    })
                    .as("%s", image.getFileName())
                    .doesNotThrowAnyException();
        }
        assertThat(reopenedAt).isEqualTo(work == Work.CLEAN_UP ? Set.of(idBefore) : Set.of(idBefore, idBefore + 1));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CLEAN_UP")
    void aFailedStepOrAFullDiskChangesNothing(Work work) throws Exception {
        try (OpenStore store = prepare(work)) {
            Set<SteppedDisk.Kind> failed = EnumSet.noneOf(SteppedDisk.Kind.class);
            for (int attempt = 0; store.snapshotId() == idBefore; attempt++) {
                Failure failure = new Failure(attempt / 2, attempt % 2 == 1);
                List<Path> files = Folders.files(data.resolve("files"));
                store.disk.listen(failure);
                RunResult result = store.run(request);
                failed.add(failure.failed);
                if (failure.failed == SteppedDisk.Kind.COMMITTED) {
                    assertThat(result.exitStatus())
                            .as("a run that committed must not say that nothing changed")
                            .isIn(0, 5);
                } else {
                    assertThat(result.exitStatus())
                            .as("attempt %d, at %s", attempt, failure.failed)
                            .isEqualTo(1);
                    assertThat(result.error().orElseThrow()).hasMessageContaining(failure.message());
                    assertThat(Folders.files(data.resolve("files"))).isEqualTo(files);
                    store.requireAnswers(before);
                }
            }
            assertThat(failed)
                    .isEqualTo(EnumSet.complementOf(EnumSet.of(SteppedDisk.Kind.DELETE, SteppedDisk.Kind.RENAME)));
            store.disk.listen(kind -> {});
            recover(store);
        }
    }

    private void recover(OpenStore store) {
        store.requireAnswers(store.snapshotId() == idBefore ? before : after);
        store.run(request).orThrow();
        store.requireAnswers(after);
        store.requireSoundFiles();
        assertThat(store.snapshotId()).isLessThanOrEqualTo(idBefore + 1);
    }

    /** Only the upsert spans two months. A merge would commit once for each. */
    private OpenStore prepare(Work work) throws Exception {
        data = folder.resolve("data");
        OpenStore store = new OpenStore(data);
        try (Shop shop = new Shop(folder, 1, 20, work == Work.UPSERT ? 2 : 1)) {
            store.run(shop.deployment()).orThrow();
            for (Step step : List.of(
                    shop.changeProducts(),
                    shop.appendRefunds(),
                    shop.upsertSales(),
                    Step.merge("sale"),
                    shop.upsertSales())) {
                store.run(step.request(folder)).orThrow();
            }
            idBefore = store.snapshotId();
            before = shop.answers();
            request = draw(work, shop).request(folder);
            after = shop.answers();
        }
        return store;
    }

    private static Step draw(Work work, Shop shop) throws IOException, SQLException {
        return switch (work) {
            case APPEND -> shop.appendRefunds();
            case UPSERT -> shop.upsertSales();
            case CHANGE_OF_DIMENSION -> shop.changeProducts();
            case MERGE -> Step.merge("sale");
            case CLEAN_UP -> Step.cleanUp();
        };
    }
}
