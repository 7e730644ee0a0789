package org.lamina.model.cube;

import java.util.List;

/** Levels from the coarsest to the finest, below an All member. */
public record Hierarchy(String name, List<Level> levels) {
    public Hierarchy {
        levels = List.copyOf(levels);
    }
}
