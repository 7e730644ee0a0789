package org.lamina.loader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.model.table.Column;

/** The line that names a file's columns, and what it shows of the file's layout. */
final class Header {
    /** How much of a file is searched for its header. */
    static final int SEARCHED_BYTES = 64 << 10;

    private static final int SEARCHED_LINES = 50;
    private static final int LISTED_NAMES = 40;
    private static final byte[] SEPARATORS = {',', ';', '\t', '|'};
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\h\\s_-]");

    private final int start;
    private final int end;
    private final byte separator;
    private final boolean allQuoted;
    private final List<String> names;
    private final List<String> looseNames;
    private final byte[] firstName;

    private Header(Chunk head, int start, byte separator) {
        Cells cells = new Cells(head, separator);
        cells.restart();
        this.start = start;
        this.end = Math.min(cells.split(start), head.length());
        this.separator = separator;
        this.allQuoted =
                IntStream.range(0, cells.count()).allMatch(cell -> cells.isQuoted(cell) || cells.isEmpty(cell));
        this.names = IntStream.range(0, cells.count()).mapToObj(cells::text).toList();
        this.firstName = cells.text(0).getBytes(UTF_8);
        this.looseNames = names.stream().map(Header::loose).toList();
    }

    /** Finds the first line that names all the columns, with any of the usual separators. Lines above it are titles. */
    static Header find(Chunk head, List<Column> columns) {
        List<Header> partial = new ArrayList<>();
        int start = Arrays.equals(head.bytes(), 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
        for (int line = 0; line < SEARCHED_LINES && start < head.length(); line++) {
            for (Header header : readings(head, start)) {
                if (header.missing(columns).isEmpty()) {
                    head.requireUtf8(header.end);
                    partial.forEach(header::requireTitle);
                    return header;
                }
                partial.add(header);
            }
            start = nextLine(head.bytes(), start);
        }
        Header nearest = partial.stream()
                .filter(header -> !String.join("", header.names).isEmpty())
                .min(Comparator.comparingInt(
                                (Header header) -> header.missing(columns).size())
                        .thenComparingInt(header -> header.start)
                        .thenComparingInt(header -> -header.width()))
                .orElseThrow(() -> new MalformedCsvException(0, "the file is empty, or has no header row"));
        head.requireUtf8(nearest.end);
        throw nearest.lacks(nearest.missing(columns));
    }

    /** Where the rows start. */
    int end() {
        return end;
    }

    byte separator() {
        return separator;
    }

    int width() {
        return names.size();
    }

    /** A program that quotes everything writes NULL as {@code ""}; any other means an empty text by it. */
    boolean quotesEverything() {
        return allQuoted;
    }

    /** Whether a row is the header over again, as in files that were joined. */
    boolean isRepeatedBy(Cells row) {
        return row.holds(0, firstName)
                && IntStream.range(0, width()).allMatch(cell -> row.text(cell).equals(names.get(cell)));
    }

    /** For each column, the cell that holds it. */
    int[] cellsOf(List<Column> columns) {
        int[] cells = new int[columns.size()];
        for (int index = 0; index < cells.length; index++) {
            String column = columns.get(index).name();
            long alike = columns.stream()
                    .filter(other -> loose(other.name()).equals(loose(column)))
                    .count();
            // Columns that differ only in case or spacing have to be spelled exactly.
            List<String> spellings = alike > 1 ? names : looseNames;
            String wanted = alike > 1 ? column : loose(column);
            cells[index] = spellings.indexOf(wanted);
            if (cells[index] < 0) {
                throw lacks(List.of(column));
            }
            if (cells[index] != spellings.lastIndexOf(wanted)) {
                throw new MalformedCsvException(start, "the header names column '" + column + "' twice");
            }
        }
        return cells;
    }

    /** Skipping a row of data, as in a file that was sorted with its header, would lose it silently. */
    private void requireTitle(Header above) {
        long filled = above.names.stream().filter(name -> !name.isEmpty()).count();
        if (above.start < start && above.separator == separator && above.width() == width() && 2 * filled > width()) {
            throw new MalformedCsvException(
                    above.start, "the line is above the header and looks like a row: put the header first");
        }
    }

    private static int nextLine(byte[] bytes, int from) {
        int at = from;
        while (!Bytes.isLineEnd(bytes[at])) {
            at++;
        }
        return bytes[at] == '\r' && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    private static List<Header> readings(Chunk head, int start) {
        List<Header> readings = new ArrayList<>();
        for (byte separator : SEPARATORS) {
            try {
                readings.add(new Header(head, start, separator));
            } catch (MalformedCsvException e) {
                // Its quotes do not fit this separator, so it is no header with it.
            }
        }
        return readings;
    }

    private List<String> missing(List<Column> columns) {
        return columns.stream()
                .map(Column::name)
                .filter(name -> !looseNames.contains(loose(name)))
                .toList();
    }

    private MalformedCsvException lacks(List<String> missing) {
        String found = names.stream()
                .limit(LISTED_NAMES)
                .map(name -> "'" + Ascii.truncate(name, 100, "...") + "'")
                .collect(Collectors.joining(", "))
                .replaceAll("\\p{Cntrl}", "?");
        return new MalformedCsvException(
                start,
                "the header lacks " + (missing.size() == 1 ? "column '" : "columns '") + String.join("', '", missing)
                        + "'. It has " + found);
    }

    private static String loose(String name) {
        String joined = BETWEEN_WORDS.matcher(name).replaceAll("");
        return Normalizer.normalize(joined, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
