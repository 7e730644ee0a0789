package org.lamina.server.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Rows;

/** One header row, then the values. NULL is an empty field, and empty text is a quoted one. */
final class CsvTable implements Rows {
    private final CsvWriter csv;

    CsvTable(Writer out) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(0)
                .build(out);
    }

    @Override
    public void header(List<String> columns) {
        csv.writeRecord(columns);
    }

    @Override
    public void row(List<@Nullable Object> values) {
        CsvWriter.CsvWriterRecord record = csv.writeRecord();
        for (Object value : values) {
            record.writeField(value == null ? null : Cells.text(value));
        }
        record.endRecord();
    }

    @Override
    public void end() {}
}
