package org.lamina.model.role;

import java.util.List;
import java.util.Optional;

/** A role sees the cubes that it is granted, and nothing else. */
public record Role(String name, List<CubeGrant> cubes) {
    public Role {
        cubes = List.copyOf(cubes);
    }

    public Optional<CubeGrant> grant(String cube) {
        return cubes.stream().filter(grant -> grant.cube().equals(cube)).findFirst();
    }
}
