package org.lamina.model.mondrian;

import java.util.Map;

/** A cube or a virtual cube that was carried over. */
record ImportedCube(String name, Map<String, ImportedDimension> dimensions, MeasureList measures, Yaml yaml) {}
