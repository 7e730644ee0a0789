package org.lamina.model.expression;

import java.util.List;
import java.util.stream.Stream;

/** A column of a table, or of a table that it reaches: every name but the last is a reference. */
public record ColumnPath(List<String> names) {
    public ColumnPath {
        names = List.copyOf(names);
        if (names.isEmpty()) {
            throw new IllegalArgumentException("A path needs a column");
        }
    }

    public static ColumnPath of(String... names) {
        return new ColumnPath(List.of(names));
    }

    public String first() {
        return names.get(0);
    }

    public String last() {
        return names.getLast();
    }

    /** Whether the path follows no reference. */
    public boolean isOwnColumn() {
        return names.size() == 1;
    }

    /** The path as seen from the table that its first column refers to. */
    public ColumnPath rest() {
        return new ColumnPath(names.subList(1, names.size()));
    }

    /** The path as seen from a table that reaches this one along the given references. */
    public ColumnPath through(List<String> references) {
        return new ColumnPath(Stream.concat(references.stream(), names.stream()).toList());
    }

    @Override
    public String toString() {
        return String.join(".", names);
    }
}
