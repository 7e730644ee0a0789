package org.lamina.operations.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Arrays;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.store.file.StoredValues;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** CSV that loads back as the same rows. NULL is an empty cell, and text is always in quotes. */
final class CsvWriter implements FormatWriter {
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private final DataType[] types;
    private final Kind[] kinds;
    private final boolean hasFiller;
    private final ZoneId zone;
    private final OutputStream out;

    CsvWriter(TableSnapshot table, CsvHeader header, ZoneId zone, OutputStream out) throws IOException {
        this.types = table.columns().stream().map(StoredColumn::type).toArray(DataType[]::new);
        this.kinds = Arrays.stream(types).map(DataType::kind).toArray(Kind[]::new);
        this.hasFiller = header.hasFiller();
        this.zone = zone;
        this.out = out;
        CsvBuffer line = new CsvBuffer();
        header.writeTo(line);
        line.moveTo(out);
    }

    @Override
    public Part newPart() {
        CsvBuffer lines = new CsvBuffer();
        return new Part() {
            @Override
            public void encode(Block block) {
                for (int row = 0; row < block.rows(); row++) {
                    encodeRow(block, row, lines);
                }
            }

            @Override
            public void write() throws IOException {
                lines.moveTo(out);
            }
        };
    }

    @Override
    public void finish() {}

    @Override
    public void close() {}

    private void encodeRow(Block block, int row, CsvBuffer line) {
        for (int column = 0; column < types.length; column++) {
            long stored = block.numbers(column)[row];
            if (stored != StoredValues.NULL) {
                switch (kinds[column]) {
                    case BOOLEAN -> line.plain(stored == 0 ? FALSE : TRUE);
                    case INTEGER, BIGINT -> line.whole(stored);
                    case DECIMAL -> line.decimal(stored, types[column].scale());
                    case DOUBLE -> line.real(StoredValues.toDouble(stored));
                    case DATE -> line.date(stored);
                    case TIMESTAMP -> line.timestamp(stored, zone);
                    case TEXT -> line.quoted(block.texts(column)[row]);
                }
            }
            line.endCell();
        }
        if (hasFiller) {
            line.whole(1);
            line.endCell();
        }
        line.endRow();
    }
}
