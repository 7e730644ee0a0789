package org.lamina.operations.export;

import dev.hardwood.AbstractOutputFile;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.Compression;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lamina.store.snapshot.TableSnapshot;

/** Parquet through Hardwood, which encodes and compresses the columns of a row group on threads of its own. */
final class ParquetWriter implements FormatWriter {
    private static final long ROW_GROUP_BYTES = 16 << 20;
    /** The index of pages stays in memory until the end, so they are large. */
    private static final int PAGE_ROWS = 1 << 17;

    private final List<ParquetColumn> columns;
    private final ParquetFileWriter file;

    ParquetWriter(TableSnapshot table, ZoneId zone, OutputStream out) throws IOException {
        columns = IntStream.range(0, table.columns().size())
                .mapToObj(index -> new ParquetColumn(index, table.columns().get(index)))
                .toList();
        FileSchema.Builder schema = FileSchema.builder(table.name());
        WriterConfig.Builder config = WriterConfig.builder()
                .compression(Compression.zstd().level(1))
                .rowGroupBufferTargetBytes(ROW_GROUP_BYTES)
                .pageTargetRows(PAGE_ROWS);
        columns.forEach(column -> column.declare(schema, config));
        file = ParquetFileWriter.create(new StreamFile(out), schema.build(), config.build());
        file.keyValueMetadata("lamina.timezone", zone.getId());
    }

    @Override
    public Part newPart() {
        return new Part() {
            private List<Consumer<ColumnBatch>> fillers = List.of();

            @Override
            public void encode(Block block) {
                fillers = columns.stream().map(column -> column.convert(block)).toList();
            }

            @Override
            public void write() throws IOException {
                file.columnWriter().writeBatch(batch -> fillers.forEach(filler -> filler.accept(batch)));
            }
        };
    }

    @Override
    public void finish() throws IOException {
        file.close();
    }

    /** Leaves an unfinished file without its footer, so that no reader takes it for whole. */
    @Override
    public void close() throws IOException {
        file.abort();
    }

    private static final class StreamFile extends AbstractOutputFile {
        private final OutputStream out;

        StreamFile(OutputStream out) {
            super("the export");
            this.out = out;
        }

        @Override
        protected void doWrite(ByteBuffer data) throws IOException {
            if (data.hasArray()) {
                out.write(data.array(), data.arrayOffset() + data.position(), data.remaining());
                data.position(data.limit());
            } else {
                byte[] copy = new byte[data.remaining()];
                data.get(copy);
                out.write(copy);
            }
        }
    }
}
