package org.lamina.model.cube;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A member that a formula adds to a hierarchy other than the measures.
 *
 * @param name as MDX writes it, with its hierarchy and parent: {@code [Time].[2024].[First half]}
 * @param properties MDX expressions by property name, such as FORMAT_STRING
 */
public record CalculatedMember(
        String name,
        String mdx,
        Optional<String> format,
        int solveOrder,
        Map<String, String> properties,
        Presentation presentation) {
    public CalculatedMember {
        properties = Collections.unmodifiableMap(new LinkedHashMap<>(properties));
    }
}
