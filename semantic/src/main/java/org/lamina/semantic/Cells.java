package org.lamina.semantic;

import org.jspecify.annotations.Nullable;

/** Rows in no particular order, each a distinct combination of members with a value for each measure. */
public interface Cells {
    int size();

    /** For each row, its member of the grouping at this index. Do not change the array. */
    int[] members(int grouping);

    /** The cell for a row of some columns of members, one for each grouping, or -1. The first call builds an index. */
    int find(int[][] members, int row);

    boolean isNull(int measure, int row);

    /** A numeric value that is not null, without boxing it. */
    double number(int measure, int row);

    /** The exact value, of the class that the measure's type gives. */
    @Nullable
    Object value(int measure, int row);
}
