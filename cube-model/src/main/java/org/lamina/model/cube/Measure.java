package org.lamina.model.cube;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.expression.Aggregation;
import org.lamina.model.type.DataType;

/** A value that a cube has in every cell. */
public sealed interface Measure {
    String name();

    /** An MDX format string. */
    Optional<String> format();

    Presentation presentation();

    /** The same measure, shown in another way. */
    Measure with(Presentation other);

    /** Aggregated from the facts of the named cube. */
    record Stored(
            String name,
            String cube,
            Aggregation aggregation,
            Optional<OverTime> overTime,
            Optional<String> format,
            Presentation presentation)
            implements Measure {
        public DataType type() {
            boolean averaged = overTime.isPresent() && overTime.get().rule() == OverTime.Rule.AVERAGE;
            return averaged ? DataType.DOUBLE : aggregation.type();
        }

        @Override
        public Stored with(Presentation other) {
            return new Stored(name, cube, aggregation, overTime, format, other);
        }
    }

    /**
     * Computed from other cells by an MDX expression.
     *
     * @param properties MDX expressions by property name, such as FORMAT_STRING
     */
    record Calculated(
            String name,
            String mdx,
            Optional<String> format,
            int solveOrder,
            Map<String, String> properties,
            Presentation presentation)
            implements Measure {
        public Calculated {
            properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
        }

        @Override
        public Calculated with(Presentation other) {
            return new Calculated(name, mdx, format, solveOrder, properties, other);
        }
    }
}
