package org.lamina.model.yaml;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.error.Suggestions;
import org.lamina.model.type.DataType;

/** The spellings of column types. */
final class TypeNames {
    private static final Pattern DECIMAL =
            Pattern.compile("(?:decimal|numeric) ?\\( ?([0-9]{1,3}) ?(?:, ?([0-9]{1,3}) ?)?\\)");
    private static final Pattern SIZED_TEXT = Pattern.compile("(?:varchar|char|character varying) ?\\([0-9]+\\)");
    private static final List<String> SUGGESTED =
            List.of("boolean", "integer", "bigint", "decimal(12,2)", "double", "text", "date", "timestamp");

    private TypeNames() {}

    static DataType read(Setting setting) {
        String spelling = setting.text().strip().toLowerCase(Locale.ROOT);
        Matcher decimal = DECIMAL.matcher(spelling);
        if (decimal.matches()) {
            int scale = decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2));
            return setting.check(() -> DataType.decimal(Integer.parseInt(decimal.group(1)), scale));
        }
        if (spelling.startsWith("decimal") || spelling.startsWith("numeric")) {
            throw setting.mistake("Write a decimal with its precision and scale, in quotes: \"decimal(12,2)\".");
        }
        return switch (SIZED_TEXT.matcher(spelling).matches() ? "text" : spelling) {
            case "boolean", "bool" -> DataType.BOOLEAN;
            case "integer", "int", "smallint", "tinyint" -> DataType.INTEGER;
            case "bigint", "long" -> DataType.BIGINT;
            case "double", "double precision", "float", "real" -> DataType.DOUBLE;
            case "text", "varchar", "char", "string" -> DataType.TEXT;
            case "date" -> DataType.DATE;
            case "timestamp", "datetime" -> DataType.TIMESTAMP;
            default ->
                throw setting.mistake(
                        "There is no type '" + setting.text() + "'." + Suggestions.didYouMean(spelling, SUGGESTED));
        };
    }
}
