package org.lamina.operations.export;

import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongConsumer;
import org.lamina.engine.Engine;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/** Writes rows of a table as one file. */
public final class TableExport {
    private TableExport() {}

    /**
     * Returns the number of rows written. Does not close the stream. After a failure the stream holds the start of a
     * file, which for CSV can look like a whole one.
     *
     * @param out is written by one thread at a time, not always the caller's
     * @param rowsDone is told now and then, on the caller's thread, how many rows have been written so far
     */
    public static long write(
            TableSnapshot table,
            List<Segment> segments,
            ZoneId zone,
            ExportFormat format,
            OutputStream out,
            Engine engine,
            Cancellation cancellation,
            LongConsumer rowsDone)
            throws IOException {
        cancellation.check();
        try (FormatWriter writer = switch (format) {
            case CSV -> new CsvWriter(table, CsvHeader.of(table, segments, cancellation), zone, out);
            case PARQUET -> new ParquetWriter(table, zone, out);
        }) {
            long rows = new Pipeline(table, segments, writer, cancellation).run(engine, rowsDone);
            writer.finish();
            out.flush();
            return rows;
        }
    }
}
