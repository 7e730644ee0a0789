package org.lamina.loader.source;

/** Many rows as stretches of valid UTF-8 in one array, so that they can be converted a column at a time. */
public interface TextCells {
    /** What {@link #ends} holds for NULL. */
    int NULL_END = -1;

    int rows();

    /** The position of a row, for {@link RowSource#locate}. */
    long position(int row);

    byte[] utf8();

    /** Where each cell starts. A column's cells are {@link #stride} apart, from {@link #firstCell} on. */
    int[] starts();

    int[] ends();

    int firstCell(int column);

    int stride();
}
