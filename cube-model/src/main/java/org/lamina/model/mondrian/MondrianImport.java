package org.lamina.model.mondrian;

import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.yaml.ModelReader;

/** Writes the model for a Mondrian 3 schema. */
public final class MondrianImport {
    /**
     * A model's text.
     *
     * @param notes everything that was not carried over, or not exactly; the text repeats them as comments
     */
    public record Result(String yaml, List<String> notes) {
        public Result {
            notes = List.copyOf(notes);
        }
    }

    private MondrianImport() {}

    /**
     * Reads the schema, and the types of its columns from the database.
     *
     * @param url the address that the model is to load from
     * @throws LaminaException if the file is no schema, or if none of its cubes can be carried over
     */
    public static Result run(Path file, Connection connection, String url, ExpressionCompiler compiler) {
        XmlElement schema = XmlElement.parse(file);
        if (!schema.tag().equals("Schema")
                || schema.find("name").isEmpty()
                || schema.child("PhysicalSchema").isPresent()) {
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL,
                    file + " is not a Mondrian 3 schema: that is a Schema element with a name, and no PhysicalSchema.");
        }
        schema.ignore("metamodelVersion");
        Notes notes = new Notes();
        SourceDatabase database = new SourceDatabase(connection);
        ImportedTables tables = new ImportedTables(database, notes);
        FormulaImport formulas = new FormulaImport(schema, notes);
        CubeImport cubeImport =
                new CubeImport(schema, tables, new ValueImport(database, tables, compiler, notes), formulas, notes);
        Map<String, ImportedCube> plain = new LinkedHashMap<>();
        readCubes(schema, "Cube", cubeImport::read, plain, notes);
        if (plain.isEmpty()) {
            throw new LaminaException(
                    ErrorCode.INVALID_MODEL,
                    "No cube of " + file + " can be imported.\n" + String.join("\n", notes.list()));
        }
        Map<String, ImportedCube> all = new LinkedHashMap<>(plain);
        readCubes(schema, "VirtualCube", cube -> new VirtualCubeImport(plain, notes).read(cube, formulas), all, notes);
        Yaml cubes = new Yaml();
        all.forEach((name, cube) -> cubes.put(name, cube.yaml()));
        String model = new Yaml()
                .put("name", schema.name())
                .put("naming", "mondrian")
                .put("hide_unmatched", true)
                .putAll(tables.yaml(url))
                .putUnlessEmpty("dimensions", cubeImport.sharedDimensions())
                .put("cubes", cubes)
                .putUnlessEmpty("roles", new RoleImport(all, notes).read(schema))
                .text();
        schema.reportUnread(notes);
        List<String> listed = new ArrayList<>(notes.list().stream()
                .map(note -> file.getFileName() + ", " + note)
                .toList());
        String text = model + listed.stream().map(note -> "# " + note + "\n").collect(Collectors.joining());
        try {
            ModelReader.read(Path.of("the printed model"), text, compiler);
        } catch (LaminaException e) {
            listed.add("Correct this before you deploy: " + e.getMessage());
        }
        return new Result(text, listed);
    }

    private static void readCubes(
            XmlElement schema,
            String tag,
            Function<XmlElement, ImportedCube> reader,
            Map<String, ImportedCube> cubes,
            Notes notes) {
        for (XmlElement cube : schema.children(tag)) {
            notes.attempt(cube, () -> {
                if (cube.is("enabled", "false")
                        || Names.find(cubes.keySet(), name -> name, cube.name()).isPresent()) {
                    throw new NotCarried(
                            cube.is("enabled", "false") ? "it is not enabled" : "another cube has its name");
                }
                cubes.put(cube.name(), reader.apply(cube));
            });
        }
    }
}
