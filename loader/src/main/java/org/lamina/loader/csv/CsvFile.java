package org.lamina.loader.csv;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.loader.source.RowWriter;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** A UTF-8 CSV file with a header row. Positions are byte offsets, which become lines only for a message. */
public final class CsvFile implements RowSource {
    private final InputFile input;
    private final String name;
    private final String place;

    /** Looks at the file; reading it fails if it has changed since. The name is what messages call it. */
    public CsvFile(Path path, String name) {
        this(path, name, name);
    }

    /** A file that has been moved. It keeps its name, and messages give the place where it is now. */
    public CsvFile(Path path, String name, String place) {
        this.input = new InputFile(path, place);
        this.name = name;
        this.place = place;
    }

    /** Whether the file is as it was when it was first looked at. */
    public boolean isUnchanged() {
        return input.isUnchanged();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String locate(long position) {
        return place + ", line " + input.lineAt(position);
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(input.fingerprint());
    }

    @Override
    public Optional<String> birthmark() {
        return input.birthmark();
    }

    @Override
    public Optional<String> stamp() {
        return input.stamp();
    }

    @Override
    public void read(RowSink sink) {
        try (FileChannel file = input.open()) {
            Chunk head = new Chunk();
            head.read(file, 0, (int) Math.min(input.size(), Header.SEARCHED_BYTES));
            readRows(file, Header.find(head, sink.columns()), sink);
        } catch (MalformedCsvException e) {
            input.requireUnchanged();
            throw new LaminaException(ErrorCode.BAD_INPUT, locate(e.position()) + ": " + e.getMessage() + ".");
        } catch (IOException e) {
            throw input.unreadable(e);
        }
        input.requireUnchanged();
    }

    private void readRows(FileChannel file, Header header, RowSink sink) {
        int[] cellOfColumn = header.cellsOf(sink.columns());
        Chunker chunker = new Chunker(file, header.end(), input.size(), header.separator());
        // Threads finish the chunks that they hold, so the failure reported is the file's first whichever is faster.
        NavigableMap<Long, RuntimeException> failures = new ConcurrentSkipListMap<>();
        Consumer<RowWriter> task = writer -> {
            Chunk chunk = new Chunk();
            ChunkParser parser = new ChunkParser(chunk, header, cellOfColumn, writer);
            try {
                while (chunker.next(chunk)) {
                    parser.parse(chunk.position() + chunk.length() == input.size());
                    sink.advance((double) chunk.length() / input.size());
                }
            } catch (LaminaException | MalformedCsvException e) {
                failures.put(chunk.position(), e);
            } catch (IOException e) {
                failures.put(chunk.position(), input.unreadable(e));
            } finally {
                chunker.stop();
            }
        };
        if (chunker.hasSeveralChunks()) {
            sink.writeInParallel(task);
        } else {
            sink.write(task);
        }
        if (!failures.isEmpty()) {
            throw failures.firstEntry().getValue();
        }
    }
}
