package org.lamina.model.cube;

import java.util.Optional;

/** A key performance indicator, whose parts are MDX expressions. Status and trend run from -1 to 1. */
public record Kpi(
        String name,
        String value,
        Optional<String> goal,
        Optional<String> status,
        Optional<String> trend,
        Presentation presentation) {}
