package org.lamina.model.yaml;

import java.nio.file.Path;
import org.lamina.model.ModelFile;
import org.lamina.model.expression.ExpressionCompiler;

/** Reads and validates a YAML model. */
@SuppressWarnings("DoNotCallSuggester")
public final class ModelReader {
    private ModelReader() {}

    /**
     * Reads a model's text. The compiler is called only for expressions that are more than a column or a path.
     *
     * @param path names the file in messages; it is not opened
     * @throws LaminaException naming file, line and the nearest valid name
     */
    public static ModelFile read(Path path, String text, ExpressionCompiler compiler) {
        throw new UnsupportedOperationException();
    }
}
