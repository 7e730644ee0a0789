package org.lamina.model;

import java.time.ZoneId;
import java.util.List;
import org.lamina.model.cube.Cube;
import org.lamina.model.table.Tables;

/**
 * A validated model.
 *
 * @param name the XMLA catalog and the SQL schema
 * @param timezone where a day ends, and the zone of timestamps that name none
 */
public record Model(String name, ZoneId timezone, Tables tables, List<Cube> cubes) {
    public Model {
        cubes = List.copyOf(cubes);
    }
}
