package org.lamina.store.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

class ColumnFileTest {
    private static final long NULL = StoredValues.NULL;

    @TempDir
    Path folder;

    @Test
    void everyWidthReadsBackAsRunsSelectionsAndSingleValues() {
        SplittableRandom random = new SplittableRandom(1);
        long[] spans = {0, 254, 255, 256, 65_535, 65_536, (1L << 32) - 1, 1L << 32, Long.MAX_VALUE};
        for (long span : spans) {
            for (long least : new long[] {NULL + 1, -7, 0, Long.MAX_VALUE - span}) {
                for (boolean nulls : new boolean[] {false, true}) {
                    long[] values = new long[300];
                    Arrays.setAll(
                            values,
                            row -> (nulls && row % 7 == 3) ? NULL : least + (span == 0 ? 0 : random.nextLong(span)));
                    values[0] = least;
                    values[1] = least + span;
                    NumberColumn column = files().open(write(values)).column("v");

                    long[] gathered = new long[3];
                    column.gather(new int[] {1, 3, 299}, 3, gathered);
                    assertThat(column.readAll(values.length)).isEqualTo(values);
                    assertThat(gathered).containsExactly(values[1], values[3], values[299]);
                    assertThat(column.get(3)).isEqualTo(values[3]);
                }
            }
        }
    }

    @Test
    void arrowReadsOurFiles() throws IOException {
        String id = write(new long[] {1000, 1300, 1002});

        try (BufferAllocator allocator = new RootAllocator();
                ArrowFileReader reader = new ArrowFileReader(FileChannel.open(files().path(id)), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            VectorSchemaRoot batch = reader.getVectorSchemaRoot();
            BaseIntVector distances = (BaseIntVector) batch.getVector("v");

            assertThat(IntStream.range(0, batch.getRowCount()).mapToLong(distances::getValueAsLong))
                    .containsExactly(0L, 300L, 2L);
            assertThat(distances.getField().getMetadata()).containsEntry("lamina.min", "1000");
            assertThat(batch.getSchema().getCustomMetadata()).containsEntry("lamina.format", "1");
        }
    }

    @Test
    void noChangedByteAndNoCutGivesOtherValues() throws IOException {
        long[] values = {5, NULL, 70_000, 9};
        String id = write(values);
        byte[] whole = Files.readAllBytes(files().path(id));
        int refused = 0;
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x10;
            Files.write(files().path(id), changed);
            try {
                assertThat(files().open(id).column("v").readAll(values.length)).isEqualTo(values);
            } catch (LaminaException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.STORE_DAMAGED);
                refused++;
            }
            Files.write(files().path(id), Arrays.copyOf(whole, at));
            assertThatThrownBy(() -> files().open(id)).hasMessageContaining("is damaged");
        }
        assertThat(refused).isGreaterThan(values.length * Integer.BYTES);
    }

    @Test
    void aFileUnderAnotherNameIsRefused() throws IOException {
        Files.move(files().path(write(new long[] {1})), files().path("other-1"));

        assertThatThrownBy(() -> files().open("other-1")).hasMessageContaining("another file's content");
    }

    @Test
    void aLaterFormatIsTooNewAndNotDamaged() throws IOException {
        ByteBuffer footer = ArrowMessages.footer(List.of(), 0, Map.of(FileFormat.VERSION_KEY, "2"), 0, 0);
        ByteBuffer file = ByteBuffer.allocate(footer.remaining() + 18).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(Extent.checksum(footer)).putInt(0).put(footer.duplicate()).putInt(footer.remaining());
        Files.write(
                files().path("later-1"),
                file.put(UTF_8.encode(FileFormat.MAGIC)).array());

        assertThatThrownBy(() -> files().open("later-1"))
                .isInstanceOfSatisfying(
                        LaminaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.STORE_TOO_NEW));
    }

    private FileFolder files() {
        return new FileFolder(folder, Disk.REAL, "test");
    }

    private String write(long[] values) {
        ColumnFileWriter writer = new ColumnFileWriter(values.length);
        writer.addColumn("v", values);
        String id = "test-" + UUID.randomUUID();
        files().write(id, writer);
        return id;
    }
}
