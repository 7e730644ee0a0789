package org.lamina.model.cube;

import java.util.List;

/** The dimensions and measures over one fact table. */
public record Cube(
        String name, String fact, List<Dimension> dimensions, List<Measure> measures, List<Aggregate> aggregates) {
    public Cube {
        dimensions = List.copyOf(dimensions);
        measures = List.copyOf(measures);
        aggregates = List.copyOf(aggregates);
    }

    public List<Measure.Stored> storedMeasures() {
        return measures.stream()
                .filter(Measure.Stored.class::isInstance)
                .map(Measure.Stored.class::cast)
                .toList();
    }
}
