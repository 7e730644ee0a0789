package org.lamina.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.store.file.Disk;
import org.lamina.store.file.SealedFormat;

class BackupTest extends SourceFixture {
    private Path backups;

    @BeforeEach
    void nameFolder() {
        backups = folder.resolve("backups");
    }

    @Test
    void processingResumesFromTheRestoredWatermark() {
        deploy(false, "watermark: id, lookback: 0");
        source.execute(Shop.insert(1, "06-01", 10));
        warehouse.process();
        warehouse.backup(backups, false);
        source.execute(Shop.insert(2, "06-02", 20));
        warehouse.process();

        assertThat(warehouse.refusal(restoring(false), 2)).contains("--overwrite");
        assertThat(warehouse.total()).isEqualTo("30 2");
        warehouse.run(restoring(true));
        assertThat(watermark()).isEqualTo("1");
        warehouse.assertMonths("6 10");
        warehouse.process();
        warehouse.assertMonths("6 30");
    }

    @Test
    void aRollbackUndoesARestore() {
        deployAndLoad();
        warehouse.backup(backups, false);
        warehouse.load("sale", Shop.csv(9, "03-01", 5));
        warehouse.run(restoring(true));
        warehouse.run(new Request.Rollback(OptionalLong.empty()));
        assertThat(warehouse.total()).isEqualTo("35 3");
    }

    @Test
    void anEmptyFolderGetsTheMonthsTheAggregatesTheRolesTheBatchesAndTheLog() {
        warehouse.deploy(Shop.model("", "")
                + "roles: {acme: {cubes: {Sales: {hierarchies: {Product: {members: [{allow: [Acme]}]}}}}}}\n");
        warehouse.load("product", "id,brand\n1,Acme\n2,Bolt\n");
        warehouse.run(warehouse.loading("sale", Shop.csv(1, "01-15", 10), null, "january"));
        warehouse.load("sale", Shop.HEADER + "2,2024-02-15,2,20,\n");
        warehouse.backup(backups, false);

        try (Warehouse other = new Warehouse(folder.resolve("other"))) {
            other.clock().advance(Duration.ofDays(1));
            other.run(restoring(false));
            other.assertMonths("1 10", "2 20");
            assertThat(other.askAggregates("EXPLAIN SELECT sum(amount) FROM sale")
                            .toString())
                    .contains("reads aggregate [Date.Month, Product.Brand]");
            assertThat(other.askAs("acme", "SELECT sum(\"Amount\") FROM Sales")).containsExactly("10");
            assertThat(other.ask("SELECT operation FROM runs")).contains("deploy", "load", "restore");
            assertThat(text(other.run(other.loading("sale", Shop.csv(1, "01-15", 10), null, "january"))))
                    .contains("repeat");
            other.load("sale", Shop.csv(3, "02-16", 5));
            other.assertMonths("1 10", "2 25");
            assertThat(other.attempt(new Request.Verify(List.of(), false, false, false))
                            .exitStatus())
                    .isZero();
            assertThat(text(other.backup(backups, false)))
                    .as("it carries the chain on")
                    .contains("incremental");
        }
    }

    @Test
    void aColumnThatWasDroppedDoesNotShowThroughANewOne() {
        String model = Shop.model("", "");
        warehouse.deploy(model.replace("changed_at: timestamp", "changed_at: timestamp, secret: integer"));
        warehouse.load("sale", "id,sold_on,product_id,amount,changed_at,secret\n1,2024-01-15,1,10,,7\n");
        warehouse.run(new Request.Deploy(folder.resolve("model.yaml"), model, true, false));
        warehouse.backup(backups, false);
        try (Warehouse other = new Warehouse(folder.resolve("other"))) {
            other.run(restoring(false));
            other.deploy(model.replace("changed_at: timestamp", "changed_at: timestamp, fresh: integer"));
            assertThat(other.ask("SELECT fresh FROM sale")).containsExactly("null");
        }
    }

    @Test
    void aSlowBackupHoldsOneSnapshotWhileLoadsMergesAndCleanUpsGoOn() throws Exception {
        deployAndLoad();
        AtomicInteger loads = new AtomicInteger();
        try (Warehouse writer = new Warehouse(folder)) {
            warehouse.restart(new Disk() {
                @Override
                public synchronized WritableByteChannel create(Path file) throws IOException {
                    writer.load("sale", Shop.csv(100 + loads.incrementAndGet(), "01-16", 1));
                    writer.run(new Request.Merge("sale", Optional.empty()));
                    writer.run(new Request.CleanUp(OptionalInt.of(1)));
                    return Disk.super.create(file);
                }
            });
            warehouse.backup(backups, false);
        }
        warehouse.restart();
        assertThat(loads).hasValueGreaterThan(4);
        assertThat(warehouse.total()).isEqualTo((30 + loads.get()) + " " + (2 + loads.get()));
        warehouse.run(restoring(true));
        warehouse.assertMonths("1 10", "2 20");
    }

    @Test
    void aBackupDoesNotWaitForALock() {
        deployAndLoad();
        warehouse.run(new Request.Lock(Optional.empty(), "audit"));
        assertThat(text(warehouse.backup(backups, false))).contains("(full)");
    }

    @Test
    void aDamagedFileIsRefusedByNameAndLiveDataStays() throws IOException {
        deployAndLoad();
        warehouse.backup(backups, false);
        warehouse.load("sale", Shop.csv(9, "03-01", 5));
        List<Path> stored = filesIn(folder.resolve("data/files"));
        List<Path> files = filesIn(backups.resolve(ids().get(0)));
        for (Path file : List.of(files.getFirst(), files.getLast())) {
            byte[] whole = Files.readAllBytes(file);
            for (byte[] damaged : damagedCopies(whole)) {
                Files.write(file, damaged);
                assertThat(warehouse.refusal(restoring(true), 1)).contains(file.toString());
                RunResult check = warehouse.attempt(new Request.VerifyBackups(backups, Optional.empty()));
                assertThat(check.exitStatus()).isEqualTo(4);
                assertThat(text(check)).contains(file.toString());
            }
            Files.delete(file);
            assertThat(warehouse.refusal(restoring(true), 1)).contains(file.toString());
            Files.write(file, whole);
        }
        assertThat(filesIn(folder.resolve("data/files"))).isEqualTo(stored);
        assertThat(warehouse.total()).isEqualTo("35 3");
        assertThat(text(warehouse.run(new Request.VerifyBackups(backups, Optional.empty()))))
                .contains("is sound");
    }

    @Test
    void aLaterFormatAndAnEntryThatLeavesTheFolderAreRefused() throws IOException {
        deployAndLoad();
        warehouse.backup(backups, false);
        Path manifest = backups.resolve(ids().get(0)).resolve("manifest");
        SealedFormat format = new SealedFormat("backup", 1);
        String json;
        try (InputStream in = format.open(manifest)) {
            json = new String(in.readAllBytes(), UTF_8);
        }
        String id = warehouse.segments("2024-01").get(0);

        Files.delete(manifest);
        format.write(
                Disk.REAL,
                manifest,
                out -> out.write(json.replace(id, "../../escaped-1").getBytes(UTF_8)));
        assertThat(warehouse.refusal(restoring(true), 1)).contains("'../../escaped-1' names no file");

        Files.delete(manifest);
        new SealedFormat("backup", 2).write(Disk.REAL, manifest, out -> out.write(json.getBytes(UTF_8)));
        assertThat(warehouse.refusal(restoring(true), 1)).contains(manifest + " has format 2");
    }

    @Test
    void aDamagedStoreIsNotBackedUp() throws IOException {
        deployAndLoad();
        Path segment = warehouse.file(warehouse.segments("2024-01").get(0));
        byte[] bytes = Files.readAllBytes(segment);
        bytes[20] ^= 1;
        Files.write(segment, bytes);
        assertThat(warehouse.refusal(new Request.Backup(backups, false), 1)).contains(segment.toString());
        assertThat(ids()).isEmpty();
    }

    @Test
    void pruningKeepsEveryChainThatStays() throws IOException {
        deployAndLoad();
        for (int day = 1; day <= 5; day++) {
            warehouse.load("sale", Shop.csv(10 + day, "03-0" + day, 1));
            warehouse.backup(backups, day == 4);
            warehouse.clock().advance(Duration.ofDays(1));
        }
        List<String> ids = ids();
        assertThat(warehouse.operations().backups(backups))
                .extracting(row -> row.get(1) + " " + row.get(5))
                .containsExactly("full 9", "incremental 2", "incremental 2", "full 15", "incremental 2");
        List<Path> before = filesIn(backups);
        assertThat(text(warehouse.run(pruning(OptionalInt.of(1), Optional.empty(), true))))
                .contains("Would remove backup " + ids.get(3));
        assertThat(filesIn(backups)).isEqualTo(before);

        warehouse.run(pruning(OptionalInt.of(1), Optional.of(Duration.ofHours(80)), false));
        assertThat(ids()).isEqualTo(ids.subList(2, 5));
        warehouse.run(new Request.Restore(backups, Optional.of(ids.get(2)), true));
        assertThat(warehouse.total()).isEqualTo("33 5");

        warehouse.run(pruning(OptionalInt.empty(), Optional.of(Duration.ZERO), false));
        assertThat(ids()).containsExactly(ids.get(4));
        assertThat(backups.resolve(ids.get(0))).doesNotExist();
        warehouse.run(restoring(true));
        assertThat(warehouse.total()).isEqualTo("35 7");
        assertThat(warehouse.refusal(new Request.Restore(backups, Optional.of(ids.get(3)), true), 2))
                .contains("no backup '" + ids.get(3));
    }

    @Test
    void aFullBackupStandsAloneAndALostFileIsCopiedAgain() throws IOException {
        deployAndLoad();
        warehouse.backup(backups, false);
        Files.delete(filesIn(backups.resolve(ids().get(0))).getFirst());
        assertThat(text(warehouse.backup(backups, false))).contains("copied 1 of");
        warehouse.backup(backups, true);
        Path alone = Files.createDirectory(folder.resolve("alone"));
        String id = ids().getLast();
        Files.move(backups.resolve(id), alone.resolve(id));
        warehouse.run(new Request.Restore(alone, Optional.empty(), true));
        warehouse.assertMonths("1 10", "2 20");
    }

    @Test
    void noBackupIsPrunedForOneThatIsDamaged() throws IOException {
        deployAndLoad();
        warehouse.backup(backups, false);
        warehouse.backup(backups, true);
        Path file = filesIn(backups.resolve(ids().getLast())).getFirst();
        Files.write(file, damagedCopies(Files.readAllBytes(file)).getLast());
        Files.createDirectory(backups.resolve("99999999T999999Z"));
        warehouse.backup(backups, false);
        assertThat(warehouse.refusal(pruning(OptionalInt.of(1), Optional.empty(), false), 1))
                .contains(file.toString());
        assertThat(ids()).hasSize(3);
    }

    @Test
    void twoStoresDoNotShareAFolder() {
        deployAndLoad();
        warehouse.backup(backups, false);
        try (Warehouse other = new Warehouse(folder.resolve("other"))) {
            other.deploy(Shop.model("", ""));
            assertThat(other.refusal(new Request.Backup(backups, true), 2)).contains("another store");
        }
    }

    @Test
    void aBackupHoldsNoPassword() throws IOException {
        warehouse.deploy(Shop.model("from: {source: erp}", "")
                + "sources: {erp: {url: 'jdbc:none://erp/x?password=sesame', password: sesame}}\n");
        assertThat(warehouse.attempt(Request.Process.of()).exitStatus()).isNotZero();
        warehouse.backup(backups, false);
        try (InputStream in =
                new SealedFormat("backup", 1).open(backups.resolve(ids().get(0)).resolve("manifest"))) {
            assertThat(new String(in.readAllBytes(), UTF_8))
                    .contains("jdbc:none://erp/x")
                    .doesNotContain("sesame");
        }
    }

    @Test
    void aRestoreNamesTheArchiveThatItCannotFind() throws IOException {
        deployAndLoad();
        warehouse.archive("2024-01");
        Path archive = warehouse.archiveFile("2024-01");
        warehouse.backup(backups, false);
        assertThat(text(warehouse.run(restoring(true)))).doesNotContain("cannot find");
        Path moved = Files.move(archive, folder.resolve(archive.getFileName()));

        assertThat(text(warehouse.run(restoring(true)))).contains("sale 2024-01: cannot find its archive " + archive);
        assertThat(warehouse.askAggregates("SELECT sum(amount) FROM sale")).containsExactly("30");
        warehouse.run(new Request.Unarchive("sale", Optional.empty(), Optional.of(moved)));
        warehouse.assertMonths("1 10", "2 20");
    }

    private void deployAndLoad() {
        warehouse.deploy(Shop.model("key: id", ""));
        warehouse.load("product", "id,brand\n1,Acme\n");
        warehouse.load("sale", Shop.csv(1, "01-15", 10));
        warehouse.load("sale", Shop.csv(2, "02-15", 20));
    }

    private Request restoring(boolean overwrite) {
        return new Request.Restore(backups, Optional.empty(), overwrite);
    }

    private Request pruning(OptionalInt keep, Optional<Duration> age, boolean dryRun) {
        return new Request.PruneBackups(backups, keep, age, dryRun);
    }

    private List<String> ids() {
        return warehouse.operations().backups(backups).stream()
                .map(row -> (String) row.get(0))
                .toList();
    }
}
