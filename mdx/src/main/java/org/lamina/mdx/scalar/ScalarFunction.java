package org.lamina.mdx.scalar;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.LaminaException;

/**
 * A function from one row of values to a value.
 *
 * @param required how many of the parameters must be given
 * @param seesNull whether the body is asked when an argument is null; if not, the result is then null
 */
public record ScalarFunction(
        String name,
        String description,
        ScalarType result,
        List<ScalarType> parameters,
        int required,
        boolean seesNull,
        Body body) {
    public interface Body {
        @Nullable
        Object apply(Arguments arguments);
    }

    public ScalarFunction {
        parameters = List.copyOf(parameters);
    }

    static ScalarFunction of(
            ScalarType result, String name, List<ScalarType> parameters, String description, Body body) {
        return new ScalarFunction(name, description, result, parameters, parameters.size(), false, body);
    }

    /** The same function, whose parameters after the first few may be left out. */
    ScalarFunction requiring(int count) {
        return new ScalarFunction(name, description, result, parameters, count, seesNull, body);
    }

    ScalarFunction seeingNull() {
        return new ScalarFunction(name, description, result, parameters, required, true, body);
    }

    /**
     * The result is a Double, Long, BigDecimal, String, Boolean or LocalDateTime. An argument that is out of range
     * throws a {@link LaminaException} that names the function.
     *
     * @param now the time at which the statement started, in the model's zone
     * @param heedsCase whether letter case matters to an InStr that does not say
     */
    public @Nullable Object apply(List<@Nullable Object> values, LocalDateTime now, boolean heedsCase) {
        Arguments arguments = new Arguments(name, values, now, heedsCase);
        if (!seesNull && arguments.hasNull()) {
            return null;
        }
        try {
            return body.apply(arguments);
        } catch (DateTimeException | ArithmeticException e) {
            throw arguments.invalid("its result is out of range");
        }
    }
}
