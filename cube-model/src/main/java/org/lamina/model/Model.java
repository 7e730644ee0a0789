package org.lamina.model;

import java.time.ZoneId;
import java.util.List;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.role.Role;
import org.lamina.model.table.Tables;

/**
 * A validated model.
 *
 * @param name the XMLA catalog and the SQL schema
 * @param timezone where a day ends, and the zone of timestamps that name none
 * @param hidesUnmatched whether keys that match no row make no member. Their facts count in totals either way
 * @param allCubes in the order in which they are written
 */
public record Model(
        String name,
        ZoneId timezone,
        Naming naming,
        boolean hidesUnmatched,
        Tables tables,
        List<CubeDefinition> allCubes,
        List<Role> roles) {
    public Model {
        allCubes = List.copyOf(allCubes);
        roles = List.copyOf(roles);
    }

    /** The cubes that have a fact table of their own. */
    public List<Cube> cubes() {
        return allCubes.stream()
                .filter(Cube.class::isInstance)
                .map(Cube.class::cast)
                .toList();
    }
}
