package org.lamina.mdx.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;

/** The answer to a DRILLTHROUGH: the facts behind one cell, read as the caller asks. */
public non-sealed interface FactRows extends MdxResult {
    List<Column> columns();

    /** The next row, with values of the classes that the columns' kinds give; null at the end. */
    @Nullable
    List<@Nullable Object> next();
}
