package org.lamina.mdx.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to a SELECT. Cells are numbered from 0, with the first axis varying fastest. */
public non-sealed interface CellSet extends MdxResult {
    String cubeName();

    List<Axis> axes();

    /** The tuples of the WHERE clause. Without one, a single tuple of no members. */
    Axis slicer();

    /** As CELL PROPERTIES lists them; VALUE, FORMATTED_VALUE and FORMAT_STRING if the query lists none. */
    List<CellProperty> cellProperties();

    int cellCount();

    /**
     * A Long, BigDecimal, Double, String, Boolean, LocalDate or LocalDateTime; a {@link CellError} for a cell that
     * failed; null for an empty one.
     */
    @Nullable
    Object value(int ordinal);

    String formatString(int ordinal);

    /** The value as its format string shows it. For an empty cell that is "", unless the format says otherwise. */
    String formattedValue(int ordinal);

    /** Any of {@link #cellProperties}; null where the cell has none. */
    @Nullable
    Object property(CellProperty property, int ordinal);
}
