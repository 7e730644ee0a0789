package org.lamina.model.yaml;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.lamina.model.Model;
import org.lamina.model.ModelFile;
import org.lamina.model.Naming;
import org.lamina.model.cube.Cube;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.role.Role;
import org.lamina.model.table.Tables;

/** Reads and validates a YAML model. */
public final class ModelReader {
    private ModelReader() {}

    /**
     * Reads a model's text. The compiler is called only for expressions that are more than a column or a path.
     *
     * @param path names the file in messages; it is not opened
     * @throws LaminaException naming file, line and the nearest valid name
     */
    public static ModelFile read(Path path, String text, ExpressionCompiler compiler) {
        Section root = root(path, text);
        Setting name = root.get("name");
        if (name.text().isBlank()) {
            throw name.mistake("The model's name is empty.");
        }
        ZoneId timezone = root.find("timezone").map(ModelReader::timezone).orElse(ZoneId.of("UTC"));
        Naming naming = root.choice("naming", Naming.ANALYSIS_SERVICES);
        Tables tables = new TableReader(root.get("tables"), new FeedReader(root.named("sources"))).read();
        RowExpressions expressions = new RowExpressions(tables, compiler);
        DimensionReader dimensions = new DimensionReader(tables, expressions, naming, root.named("dimensions"));
        List<CubeDefinition> cubes = cubes(root.named("cubes"), new CubeReader(tables, expressions, dimensions));
        List<Role> roles = root.named("roles").stream()
                .map(role -> RoleReader.read(role, cubes))
                .toList();
        Model model =
                new Model(name.text(), timezone, naming, root.flag("hide_unmatched", false), tables, cubes, roles);
        return new ModelFile(model, path, text, expressions.compiled());
    }

    static Section root(Path path, String text) {
        return Setting.parse(path, text)
                .section(
                        "name",
                        "timezone",
                        "naming",
                        "hide_unmatched",
                        "sources",
                        "tables",
                        "dimensions",
                        "cubes",
                        "roles");
    }

    private static List<CubeDefinition> cubes(List<Setting> settings, CubeReader reader) {
        Map<String, Cube> plain = new LinkedHashMap<>();
        settings.stream()
                .filter(cube -> !cube.has("combines"))
                .forEach(cube -> plain.put(cube.name(), reader.read(cube)));
        return settings.stream()
                .<CubeDefinition>map(cube -> cube.has("combines")
                        ? CombinedCubeReader.read(cube, plain)
                        : requireNonNull(plain.get(cube.name())))
                .toList();
    }

    private static ZoneId timezone(Setting setting) {
        try {
            return ZoneId.of(setting.text());
        } catch (DateTimeException e) {
            throw setting.mistake("There is no time zone '" + setting.text() + "'."
                    + Suggestions.didYouMean(setting.text(), new TreeSet<>(ZoneId.getAvailableZoneIds())));
        }
    }
}
