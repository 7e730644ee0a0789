package org.lamina.sql.function;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.JsonFunctions.JsonPathContext;
import org.apache.calcite.runtime.JsonFunctions.PathMode;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.parse.Mistakes;

/**
 * Reads JSON, and finds a path in it. Calcite's own reader rounds numbers to doubles, and its paths give NULL for
 * whatever they do not understand.
 */
final class JsonDocuments {
    /** JSON's null, which is a value and so differs from finding nothing. */
    static final Object NULL = NullNode.getInstance();

    private static final ObjectReader READER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build()
            .readerFor(Object.class);
    private static final Pattern START = Pattern.compile("\\s*(?:(?i:(strict)|lax)\\s+)?\\$");
    private static final Pattern STEP = Pattern.compile("\\.([\\p{L}\\p{N}_]+)|\\.\"([^\"\\\\]*)\"|\\[(\\d{1,9})]");

    private JsonDocuments() {}

    /** Maps, lists and scalars. Empty if the text is not JSON. */
    static Optional<Object> read(String text) {
        try {
            return Optional.of(Objects.requireNonNullElse(READER.readValue(text), NULL));
        } catch (StreamConstraintsException e) {
            throw new IllegalArgumentException("the JSON is too deep, or has too long a value", e);
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }

    /** What the path leads to, as Calcite's functions take it. A path that is not understood is always an error. */
    static JsonPathContext find(String text, String path) {
        Matcher start = START.matcher(path);
        if (!start.lookingAt()) {
            throw unknown(path);
        }
        Optional<Object> document = read(text);
        Object found = document.orElse(null);
        Matcher step = STEP.matcher(path);
        for (int at = start.end(); at < path.stripTrailing().length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                throw unknown(path);
            }
            found = step.group(3) != null
                    ? element(found, Integer.parseInt(step.group(3)))
                    : member(found, step.group(step.group(1) != null ? 1 : 2));
        }
        boolean strict = start.group(1) != null;
        if (document.isEmpty() || (strict && found == null)) {
            return JsonPathContext.withStrictException(new IllegalArgumentException(
                    document.isEmpty() ? "the text is not JSON" : "the JSON has nothing at " + path));
        }
        return JsonPathContext.withJavaObj(strict ? PathMode.STRICT : PathMode.LAX, found);
    }

    private static @Nullable Object element(@Nullable Object value, int index) {
        return value instanceof List<?> array && index < array.size()
                ? Objects.requireNonNullElse(array.get(index), NULL)
                : null;
    }

    private static @Nullable Object member(@Nullable Object value, String name) {
        return value instanceof Map<?, ?> object && object.containsKey(name)
                ? Objects.requireNonNullElse(object.get(name), NULL)
                : null;
    }

    private static RuntimeException unknown(String path) {
        return Mistakes.unsupported("the JSON path '" + path + "'. After $, a path takes .name, .\"name\" and [index]");
    }
}
