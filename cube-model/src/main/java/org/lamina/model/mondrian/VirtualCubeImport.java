package org.lamina.model.mondrian;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries over a virtual cube, as one that combines others. */
final class VirtualCubeImport {
    private final Map<String, ImportedCube> cubes;
    private final Notes notes;
    private final Map<String, ImportedCube> parts = new LinkedHashMap<>();

    VirtualCubeImport(Map<String, ImportedCube> cubes, Notes notes) {
        this.cubes = cubes;
        this.notes = notes;
    }

    ImportedCube read(XmlElement cube, FormulaImport formulas) {
        MeasureList measures = new MeasureList();
        for (XmlElement measure : cube.children("VirtualCubeMeasure")) {
            notes.attempt(measure, () -> {
                ImportedCube part = part(measure.get("cubeName"));
                Yaml yaml = new Yaml().put("from", part.name()).present(measure);
                measures.pick(
                        MdxNames.last(measure.name()),
                        part.measures(),
                        measure.is("visible", "true") ? yaml.put("visible", true) : yaml);
            });
        }
        if (parts.isEmpty()) {
            throw new NotCarried("it takes no measure from a cube");
        }
        Map<String, ImportedDimension> dimensions = new LinkedHashMap<>();
        for (XmlElement dimension : cube.children("VirtualCubeDimension")) {
            dimension.ignore("highCardinality", "foreignKey");
            notes.attempt(dimension, () -> {
                Stream<ImportedCube> owners = dimension
                        .find("cubeName")
                        .map(name -> Stream.of(part(name)))
                        .orElseGet(parts.values()::stream);
                dimensions.put(
                        dimension.name(),
                        owners.flatMap(part ->
                                        Stream.ofNullable(part.dimensions().get(dimension.name())))
                                .findFirst()
                                .orElseThrow(() -> new NotCarried("none of the combined cubes has it")));
            });
        }
        List<String> lenient = cube.children("CubeUsages").stream()
                .flatMap(usages -> usages.children("CubeUsage").stream())
                .filter(usage -> parts.containsKey(usage.get("cubeName")))
                .filter(usage -> usage.is("ignoreUnrelatedDimensions", "true"))
                .map(usage -> usage.get("cubeName"))
                .toList();
        lenient.forEach(
                name -> notes.add(
                        cube,
                        "the measures of " + name
                                + " repeat at each member of a dimension that they lack. Mondrian repeats them only in totals of sets."));
        Yaml yaml = new Yaml()
                .present(cube)
                .put("combines", List.copyOf(parts.keySet()))
                .putIfPresent("ignore_unrelated", Optional.of(lenient).filter(names -> !names.isEmpty()))
                .put("dimensions", List.copyOf(dimensions.keySet()))
                .putAll(formulas.read(cube, measures, dimensions.keySet()));
        return new ImportedCube(cube.name(), dimensions, measures, yaml);
    }

    private ImportedCube part(String name) {
        ImportedCube part = Optional.ofNullable(cubes.get(name))
                .orElseThrow(() -> new NotCarried("the cube " + name + " is missing"));
        parts.put(name, part);
        return part;
    }
}
