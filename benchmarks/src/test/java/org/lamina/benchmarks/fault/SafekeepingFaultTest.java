package org.lamina.benchmarks.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.soak.Shop;
import org.lamina.benchmarks.soak.Step;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;

/** Cuts or fails every step of a backup, a prune, a restore, an archive and an unarchive. No row may be lost. */
class SafekeepingFaultTest {
    /** The runs that are interrupted. */
    enum Work {
        BACKUP,
        PRUNE,
        RESTORE,
        ARCHIVE,
        UNARCHIVE
    }

    @TempDir
    Path folder;

    private Path data;
    private YearMonth month;
    private long idBefore;
    private List<Answer> backedUp;
    private List<Answer> live;

    @ParameterizedTest
    @EnumSource
    void aKillOrAPowerCutLosesNothing(Work work) throws Exception {
        Images images;
        try (OpenStore store = prepare(work)) {
            images = new Images(data, folder.resolve("images"), store.disk);
            store.disk.listen(images);
            store.run(request(work, data)).orThrow();
        }
        assertThat(images.taken()).hasSizeGreaterThan(2);
        for (Path image : images.taken()) {
            assertThatCode(() -> {
                        try (OpenStore store = new OpenStore(image)) {
                            recover(work, store, image);
                        }
                    })
                    .as("%s", image.getFileName())
                    .doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PRUNE")
    void aFailedStepOrAFullDiskLeavesNothingBehind(Work work) throws Exception {
        try (OpenStore store = prepare(work)) {
            List<Path> files = Folders.files(data);
            int attempt = 0;
            for (; ; attempt++) {
                Failure failure = new Failure(attempt / 2, attempt % 2 == 1);
                store.disk.listen(failure);
                RunResult result = store.run(request(work, data));
                if (result.error().isEmpty() || store.backupsIn(backups(data)) > 1) {
                    break;
                }
                assertThat(result.exitStatus())
                        .as("attempt %d, at %s", attempt, failure.failed)
                        .isEqualTo(1);
                assertThat(result.error().orElseThrow()).hasMessageContaining(failure.message());
                // A whole archive may stay. A retry writes the same one.
                assertThat(Folders.files(data))
                        .filteredOn(file -> !files.contains(file))
                        .allMatch(file -> file.toString().endsWith(".lamina"));
                assertThat(store.snapshotId()).isEqualTo(idBefore);
            }
            assertThat(attempt).isGreaterThan(10);
            store.disk.listen(_ -> {});
            recover(work, store, data);
        }
    }

    private void recover(Work work, OpenStore store, Path home) throws IOException {
        boolean committed = store.snapshotId() > idBefore;
        switch (work) {
            case BACKUP, PRUNE -> {
                RunResult check = store.run(new Request.VerifyBackups(backups(home), Optional.empty()));
                assertThat(check.exitStatus()).as("%s", check).isZero();
                store.run(request(work, home)).orThrow();
                assertThat(Folders.files(backups(home)))
                        .noneMatch(file -> file.toString().contains(".unfinished"));
                store.run(request(Work.RESTORE, home)).orThrow();
                store.requireAnswers(live);
            }
            case RESTORE -> {
                store.requireAnswers(committed ? backedUp : live);
                store.run(request(work, home)).orThrow();
                store.requireAnswers(backedUp);
            }
            case ARCHIVE, UNARCHIVE -> {
                if (work == Work.ARCHIVE && !committed) {
                    store.requireAnswers(live);
                    store.run(request(work, home)).orThrow();
                }
                assertThat(Folders.files(cold(home))).hasSize(1);
                store.run(request(Work.UNARCHIVE, home)).orThrow();
                store.requireAnswers(live);
            }
        }
        store.requireSoundFiles();
    }

    private Request request(Work work, Path home) {
        return switch (work) {
            case BACKUP -> new Request.Backup(backups(home), false);
            case PRUNE -> new Request.PruneBackups(backups(home), OptionalInt.of(1), Optional.empty(), false);
            case RESTORE -> new Request.Restore(backups(home), Optional.empty(), true);
            case ARCHIVE -> new Request.Archive("sale", month, false, cold(home), false);
            case UNARCHIVE -> new Request.Unarchive("sale", Optional.of(month), Optional.of(cold(home)));
        };
    }

    private OpenStore prepare(Work work) throws Exception {
        data = folder.resolve("data");
        OpenStore store = new OpenStore(data);
        try (Shop shop = new Shop(folder, 1, 20, 1)) {
            store.run(shop.deployment()).orThrow();
            store.run(shop.changeProducts().request(folder)).orThrow();
            store.run(shop.upsertSales().request(folder)).orThrow();
            store.run(request(Work.BACKUP, data)).orThrow();
            backedUp = shop.answers();
            store.run(shop.upsertSales().request(folder)).orThrow();
            store.run(Step.merge("sale").request(folder)).orThrow();
            live = shop.answers();
        }
        month = store.firstMonthOfSales();
        if (work == Work.PRUNE || work == Work.UNARCHIVE) {
            store.run(request(work == Work.PRUNE ? Work.BACKUP : Work.ARCHIVE, data))
                    .orThrow();
        }
        store.run(Step.cleanUp().request(folder)).orThrow();
        idBefore = store.snapshotId();
        return store;
    }

    private static Path backups(Path home) {
        return home.resolve(OpenStore.OUTSIDE).resolve("backups");
    }

    private static Path cold(Path home) {
        return home.resolve(OpenStore.OUTSIDE).resolve("cold");
    }
}
