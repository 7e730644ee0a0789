package org.lamina.loader.csv;

import java.nio.file.Path;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;

/** A CSV file with a header row. */
@SuppressWarnings("DoNotCallSuggester")
public final class CsvFile implements RowSource {
    private final String name;

    public CsvFile(Path path, String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void read(RowSink sink) {
        throw new UnsupportedOperationException();
    }
}
