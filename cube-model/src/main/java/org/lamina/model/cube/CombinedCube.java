package org.lamina.model.cube;

import java.util.List;

/**
 * The facts of several cubes side by side. Their dimensions, hierarchies and levels are matched by name, and members by
 * key. A part may lack a dimension, or have only its upper levels.
 *
 * @param lenientParts those whose measures ignore the hierarchies that they lack, where others are empty
 * @param dimensions each as the part with the most levels defines it
 */
public record CombinedCube(
        String name,
        Presentation presentation,
        List<Cube> parts,
        List<String> lenientParts,
        List<Dimension> dimensions,
        List<Measure> measures,
        Calculations calculations)
        implements CubeDefinition {
    public CombinedCube {
        parts = List.copyOf(parts);
        lenientParts = List.copyOf(lenientParts);
        dimensions = List.copyOf(dimensions);
        measures = List.copyOf(measures);
    }
}
