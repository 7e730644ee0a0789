package org.lamina.benchmarks.report;

import java.util.Locale;

/** A table with a label and then figures in each row. */
public final class MarkdownTable {
    private final StringBuilder text = new StringBuilder();

    public MarkdownTable(String... headings) {
        text.append("| " + String.join(" | ", headings) + " |\n");
        text.append("| --- |" + " ---: |".repeat(headings.length - 1) + "\n");
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public MarkdownTable row(String label, double... figures) {
        text.append("| ").append(label).append(" |");
        for (double figure : figures) {
            text.append(String.format(Locale.ROOT, figure < 10 ? " %.2f |" : " %,.1f |", figure));
        }
        text.append('\n');
        return this;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
