package org.lamina.xmla.rowset;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.xmla.xml.XsdType;

/**
 * A column of a rowset, and how to read it from the object that a row describes. A null value is left out of its row.
 *
 * @param parts for a column that repeats as a group of elements, the fields of those; its value is then a list of rows,
 *     each a list with one value for each part
 */
public record Field<T>(String name, XsdType type, Occurs occurs, List<Field<List<?>>> parts, Reader<T> reader) {
    public enum Occurs {
        OPTIONAL,
        REQUIRED,
        /** The value is a list. */
        REPEATED
    }

    public interface Reader<T> {
        @Nullable
        Object read(T row);
    }

    public Field {
        parts = List.copyOf(parts);
    }

    public static <T> Field<T> optional(String name, XsdType type, Reader<T> reader) {
        return new Field<>(name, type, Occurs.OPTIONAL, List.of(), reader);
    }

    public Field<T> named(String other) {
        return new Field<>(other, type, occurs, parts, reader);
    }

    /** A field of rows that are lists. */
    public static Field<List<?>> at(int index, String name, XsdType type) {
        return optional(name, type, row -> row.get(index));
    }
}
