package org.lamina.model.cube;

import java.util.Optional;
import org.lamina.model.expression.Aggregation;

/** A value that a cube has in every cell. */
public sealed interface Measure {
    String name();

    /** An MDX format string. */
    Optional<String> format();

    /** Aggregated from the facts. */
    record Stored(String name, Aggregation aggregation, Optional<String> format) implements Measure {}

    /** Computed from other cells by an MDX expression. */
    record Calculated(String name, String mdx, Optional<String> format) implements Measure {}
}
