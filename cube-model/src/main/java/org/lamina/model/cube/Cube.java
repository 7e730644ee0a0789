package org.lamina.model.cube;

import java.util.List;
import java.util.Optional;

/** The dimensions and measures over one fact table. */
public record Cube(
        String name,
        Presentation presentation,
        String fact,
        List<Dimension> dimensions,
        List<Measure> measures,
        Calculations calculations,
        List<Aggregate> aggregates)
        implements CubeDefinition {
    public Cube {
        dimensions = List.copyOf(dimensions);
        measures = List.copyOf(measures);
        aggregates = List.copyOf(aggregates);
    }

    @Override
    public List<Cube> parts() {
        return List.of(this);
    }

    public List<Measure.Stored> storedMeasures() {
        return measures.stream()
                .filter(Measure.Stored.class::isInstance)
                .map(Measure.Stored.class::cast)
                .toList();
    }

    public Optional<Dimension> dimension(String dimensionName) {
        return dimensions.stream()
                .filter(dimension -> dimension.name().equals(dimensionName))
                .findFirst();
    }
}
