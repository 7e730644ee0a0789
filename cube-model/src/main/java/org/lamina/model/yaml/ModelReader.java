package org.lamina.model.yaml;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.TreeSet;
import org.lamina.model.Model;
import org.lamina.model.ModelFile;
import org.lamina.model.cube.Cube;
import org.lamina.model.error.Suggestions;
import org.lamina.model.expression.ExpressionCompiler;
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
        Section root = Setting.parse(path, text).section("name", "timezone", "sources", "tables", "cubes");
        Setting name = root.get("name");
        if (name.text().isBlank()) {
            throw name.mistake("The model's name is empty.");
        }
        ZoneId timezone = root.find("timezone").map(ModelReader::timezone).orElse(ZoneId.of("UTC"));
        Tables tables = new TableReader(root.get("tables"), new FeedReader(root.named("sources"))).read();
        RowExpressions expressions = new RowExpressions(tables, compiler);
        List<Cube> cubes = root.named("cubes").stream().map(new CubeReader(tables, expressions)::read).toList();
        return new ModelFile(new Model(name.text(), timezone, tables, cubes), path, text, expressions.compiled());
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
