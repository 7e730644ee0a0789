package org.lamina.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;
import org.lamina.model.expression.Expression;

/**
 * A model with the text that it was read from, which is what a store keeps.
 *
 * @param path where the text was when it was deployed; relative globs start from its folder
 * @param compiled the row expressions that the text's SQL compiled to. A store keeps them, so that opening it needs no
 *     SQL parser and a later parser cannot change their meaning.
 */
public record ModelFile(Model model, Path path, String text, Map<RowSql, Expression> compiled) {
    public ModelFile {
        compiled = Map.copyOf(compiled);
    }

    /** Where the model's relative paths start. */
    public Path home() {
        return requireNonNull(path.toAbsolutePath().normalize().getParent());
    }

    /** The SQL text of an expression over the rows of a table. */
    public record RowSql(String table, String sql) {}
}
