package org.lamina.model.cube;

import java.util.List;

/** Something that a query can select from. */
public sealed interface CubeDefinition permits Cube, CombinedCube {
    String name();

    Presentation presentation();

    /** The cubes whose facts this one shows. */
    List<Cube> parts();

    List<Dimension> dimensions();

    List<Measure> measures();

    Calculations calculations();
}
