package org.lamina.server.output;

import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Rows;

/** Aligned columns for people, with numbers to the right. */
final class TextTable implements Rows {
    /** Later rows stream by, and one that is wider pushes its neighbours aside. */
    private static final int MEASURED_ROWS = 10_000;

    /** Also what MDX's format strings make of numbers, such as ($1,234.50) and 12%. */
    private static final Pattern NUMBER = Pattern.compile("[-(]?\\p{Sc}?-?[\\d,.]+(E[-+]?\\d+)?%?\\)?");

    private final Writer out;
    private final List<List<String>> waiting = new ArrayList<>();
    private List<String> header = List.of();
    private int[] widths = new int[0];
    private final BitSet textColumns = new BitSet();
    private boolean measured;

    TextTable(Writer out) {
        this.out = out;
    }

    @Override
    public void header(List<String> columns) {
        header = columns.stream().map(TerminalText::oneLine).toList();
        widths = header.stream().mapToInt(TextTable::width).toArray();
    }

    @Override
    public void row(List<@Nullable Object> values) throws IOException {
        List<String> cells = new ArrayList<>(values.size());
        for (Object value : values) {
            cells.add(value == null ? "" : TerminalText.oneLine(Cells.text(value)));
        }
        if (measured) {
            print(cells);
            return;
        }
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            widths[i] = Math.max(widths[i], width(cell));
            if (!textColumns.get(i) && !cell.isEmpty() && !NUMBER.matcher(cell).matches()) {
                textColumns.set(i);
            }
        }
        waiting.add(cells);
        if (waiting.size() == MEASURED_ROWS) {
            printWaiting();
        }
    }

    @Override
    public void end() throws IOException {
        if (!measured) {
            printWaiting();
        }
    }

    private void printWaiting() throws IOException {
        measured = true;
        print(header);
        print(Arrays.stream(widths).mapToObj("-"::repeat).toList());
        for (List<String> cells : waiting) {
            print(cells);
        }
        waiting.clear();
    }

    private void print(List<String> cells) throws IOException {
        StringJoiner line = new StringJoiner("  ");
        for (int i = 0; i < cells.size(); i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
            line.add(textColumns.get(i) ? cells.get(i) + padding : padding + cells.get(i));
        }
        out.append(line.toString().stripTrailing()).append('\n');
    }

    private static int width(String text) {
        return text.codePointCount(0, text.length());
    }
}
