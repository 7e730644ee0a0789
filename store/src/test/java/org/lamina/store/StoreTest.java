package org.lamina.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.model.expression.Expressions;
import org.lamina.model.yaml.ModelReader;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.catalog.NoteKey;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;
import org.lamina.store.segment.SegmentRows;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.SnapshotLease;
import org.lamina.store.snapshot.TableSnapshot;

class StoreTest {
    private static final String MODEL = """
            name: Shop
            tables:
              sale: {columns: {item: text}}
              refund: {columns: {item: text}}
            """;
    private static final NoteKey WATERMARK = new NoteKey("sale", "watermark", "erp");

    @TempDir
    Path folder;

    private Store store;

    @BeforeEach
    void deploy() {
        store = Store.openOrCreate(folder);
        commit(
                store,
                LockName.STORE,
                change -> change.deploy(
                        ModelReader.read(folder.resolve("m.yaml"), MODEL, (sql, table, tables) -> Expressions.TRUE)));
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void rowsAndNotesAppearTogetherAndSurviveReopening() {
        try (HeldLocks locks = lock(store, LockName.table("sale"));
                Transaction change = store.begin(locks)) {
            add(change, "tea", null, "");
            change.setNote(WATERMARK, Optional.of("7"));
            assertThat(items(store)).isEmpty();
            change.commit("load");
        }

        try (Store other = Store.open(folder);
                SnapshotLease lease = other.pin()) {
            assertThat(items(lease.snapshot())).containsExactly("tea", null, "");
            assertThat(other.notes(lease.snapshot(), "sale", "watermark")).isEqualTo(Map.of("erp", "7"));
        }
    }

    @Test
    void aTransactionThatIsNotCommittedLeavesNoFile() {
        try (HeldLocks locks = lock(store, LockName.table("sale"));
                Transaction change = store.begin(locks)) {
            add(change, "tea");
            assertThat(store.files().list()).isNotEmpty();
        }

        assertThat(store.files().list()).isEmpty();
    }

    @Test
    void codesLastWhileTheirFilesAreCompacted() {
        List<String> all = new ArrayList<>();
        for (int load = 0; load < 60; load++) {
            int first = load * 20;
            String[] items =
                    IntStream.range(first, first + 30).mapToObj(n -> "é" + n).toArray(String[]::new);
            commit(store, LockName.table("sale"), change -> add(change, items));
            all.addAll(List.of(items));
        }

        try (SnapshotLease lease = store.pin()) {
            TableSnapshot sale = lease.snapshot().table("sale");
            Dictionary dictionary = sale.dictionary(sale.column("item"));
            assertThat(items(lease.snapshot())).isEqualTo(all);
            assertThat(dictionary.size()).isEqualTo(1210);
            assertThat(dictionary.files()).hasSizeLessThan(5);
            assertThat(dictionary.find("é1209".getBytes(UTF_8))).isEqualTo(1210);
            assertThat(dictionary.find("é1210".getBytes(UTF_8))).isZero();
        }
    }

    @Test
    void aSecondWriterIsToldWhoHoldsTheLock() {
        try (Store other = Store.open(folder)) {
            HeldLocks held = store.locks().acquire(List.of(LockName.table("sale")), "the nightly run", Duration.ZERO);
            for (LockName name : List.of(LockName.table("sale"), LockName.STORE)) {
                assertThatThrownBy(() -> lock(other, name))
                        .hasMessageContaining("table sale is held by the nightly run");
            }
            lock(other, LockName.table("refund")).close();
            held.close();
            lock(other, LockName.STORE).close();
        }
    }

    @Test
    void aLockEndsWithItsOwner() {
        try (Store other = Store.open(folder)) {
            lock(other, LockName.STORE);
            assertThat(store.locks().list()).hasSize(1);
        }

        assertThat(store.locks().list()).isEmpty();
        commit(store, LockName.table("sale"), change -> add(change, "tea"));
    }

    @Test
    void aSegmentIsReplacedOnlyOnce() {
        commit(store, LockName.table("sale"), change -> add(change, "tea"));

        try (HeldLocks locks = lock(store, LockName.month("sale", Optional.empty()));
                Transaction late = store.begin(locks)) {
            retireAll(late);
            commit(store, LockName.table("sale"), change -> {
                retireAll(change);
                add(change, "milk");
            });

            assertThatThrownBy(() -> late.commit("late")).hasMessageContaining("Another run changed table sale");
        }
        assertThat(items(store)).containsExactly("milk");
    }

    @Test
    void cleanUpSparesWhatAReaderOrALiveRunNeeds() {
        commit(store, LockName.table("sale"), change -> add(change, "tea"));
        try (Store other = Store.open(folder)) {
            SnapshotLease reader = other.pin();
            commit(store, LockName.table("sale"), StoreTest::retireAll);

            try (HeldLocks locks = lock(other, LockName.table("sale"));
                    Transaction running = other.begin(locks)) {
                add(running, "tea");
                assertThat(store.cleanUp(Long.MAX_VALUE)).isZero();
                assertThat(items(reader.snapshot())).containsExactly("tea");
                running.commit("load");
            }
            reader.close();
        }

        assertThat(store.cleanUp(Long.MAX_VALUE)).isEqualTo(1);
        assertThat(items(store)).containsExactly("tea");
    }

    @Test
    void cleanUpRemovesWhatADeadRunLeft() {
        try (Store other = Store.open(folder)) {
            add(other.begin(lock(other, LockName.STORE)), "tea");
        }

        assertThat(store.cleanUp(0)).isPositive();
        assertThat(store.files().list()).isEmpty();
    }

    @Test
    void aCatalogOfALaterFormatIsRefused() {
        store.database().write(sql -> sql.update("UPDATE store_format SET version = version + 1"));

        assertThatThrownBy(() -> Store.open(folder)).hasMessageContaining("Use a later Lamina");
    }

    @Test
    void filesWithoutTheirCatalogAreNotTakenForANewStore(@TempDir Path copy) throws IOException {
        Files.writeString(Files.createDirectory(copy.resolve("files")).resolve("a-1.arrow"), "");

        assertThatThrownBy(() -> Store.openOrCreate(copy)).hasMessageContaining("has stored files but no catalog.db");
    }

    private static HeldLocks lock(Store store, LockName name) {
        return store.locks().acquire(List.of(name), "test", Duration.ZERO);
    }

    private static void commit(Store store, LockName name, Consumer<Transaction> changes) {
        try (HeldLocks locks = lock(store, name);
                Transaction change = store.begin(locks)) {
            changes.accept(change);
            change.commit("test");
        }
    }

    private static void retireAll(Transaction change) {
        change.snapshot().table("sale").segments().forEach(change::retire);
    }

    private static void add(Transaction change, String... items) {
        change.addSegment("sale", new FileEntry.Rows(Optional.empty(), false), new SegmentRows() {
            @Override
            public int count() {
                return items.length;
            }

            @Override
            public long[] column(StoredColumn column) {
                return Arrays.stream(items)
                        .mapToLong(change.appender("sale", column)::code)
                        .toArray();
            }

            @Override
            public long[] batches() {
                return new long[items.length];
            }
        });
    }

    private static List<Object> items(Store store) {
        try (SnapshotLease lease = store.pin()) {
            return items(lease.snapshot());
        }
    }

    private static List<Object> items(Snapshot snapshot) {
        TableSnapshot sale = snapshot.table("sale");
        StoredColumn item = sale.column("item");
        return sale.segments().stream()
                .flatMap(segment -> Arrays.stream(segment.column(item).readAll(segment.rows()))
                        .boxed())
                .map(code -> sale.decode(item, code))
                .toList();
    }
}
