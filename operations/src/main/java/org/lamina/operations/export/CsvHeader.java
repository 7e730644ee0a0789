package org.lamina.operations.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.file.NumberColumn;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * The first line of a CSV file. The loader skips a row of nothing but NULLs, refuses one that spells the header, and
 * takes {@code ""} for NULL under a header that is all in quotes. A file that would meet one of these rules gets one more
 * column, the filler, which the loader ignores.
 */
record CsvHeader(List<String> names, boolean hasFiller) {
    private static final String FILLER = "lamina_filler";
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,\"\\r\\n]|^[ \\t\\uFEFF]|[ \\t]$");

    static CsvHeader of(TableSnapshot table, List<Segment> segments, Cancellation cancellation) {
        List<StoredColumn> columns = table.columns();
        List<String> names = table.table().columnNames();
        long[] nulls = columns.stream().mapToLong(StoredColumn::storedNull).toArray();
        long[] codesOfNames = columns.stream()
                .filter(column -> column.type().isText())
                .mapToLong(column -> table.dictionary(column).find(column.name().getBytes(UTF_8)))
                .filter(code -> code != 0)
                .toArray();
        return new CsvHeader(
                names,
                names.stream().allMatch(CsvHeader::needsQuotes)
                        || segments.stream().anyMatch(segment -> {
                            cancellation.check();
                            return hasRow(segment, columns, nulls)
                                    || (codesOfNames.length == columns.size()
                                            && hasRow(segment, columns, codesOfNames));
                        }));
    }

    void writeTo(CsvBuffer line) {
        for (String name : names) {
            if (needsQuotes(name)) {
                line.quoted(name.getBytes(UTF_8));
            } else {
                line.plain(name.getBytes(UTF_8));
            }
            line.endCell();
        }
        if (hasFiller) {
            line.plain(FILLER.getBytes(UTF_8));
            line.endCell();
        }
        line.endRow();
    }

    private static boolean needsQuotes(String name) {
        return NEEDS_QUOTES.matcher(name).find();
    }

    private static boolean hasRow(Segment segment, List<StoredColumn> columns, long[] stored) {
        // This settles nearly every segment without reading it.
        if (IntStream.range(0, stored.length)
                .anyMatch(index ->
                        stored[index] < segment.frame(columns.get(index)).lowest())) {
            return false;
        }
        NumberColumn[] values = columns.stream().map(segment::column).toArray(NumberColumn[]::new);
        for (int row = 0; row < segment.rows(); row++) {
            int equal = 0;
            while (equal < stored.length && values[equal].get(row) == stored[equal]) {
                equal++;
            }
            if (equal == stored.length) {
                return true;
            }
        }
        return false;
    }
}
