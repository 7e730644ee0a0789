package org.lamina.semantic.cell;

/** A step on the way from a row to the cells that it counts in. */
@FunctionalInterface
interface Stage {
    /** The sign is what the row's sums are multiplied by: 1, -1 or 0. */
    void accept(int row, int sign);
}
