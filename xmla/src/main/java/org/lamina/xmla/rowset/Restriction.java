package org.lamina.xmla.rowset;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lamina.xmla.xml.XsdType;

/**
 * A restriction that a rowset offers.
 *
 * @param test gives the rows that pass, or nothing when all do
 */
public record Restriction<T>(String name, XsdType type, Function<Restrictions, Optional<Predicate<T>>> test) {
    /** Rows whose value is one of those given. */
    static <T> Restriction<T> equalTo(String name, XsdType type, Field.Reader<T> reader) {
        return new Restriction<>(name, type, given -> {
            if (!given.has(name)) {
                return Optional.empty();
            }
            if (type == XsdType.STRING) {
                Predicate<@Nullable Object> allowed = given.allowed(name);
                return Optional.of(row -> allowed.test(reader.read(row)));
            }
            List<Integer> numbers = given.numbers(name);
            return Optional.of(row -> reader.read(row) instanceof Number value && numbers.contains(value.intValue()));
        });
    }

    /** Rows whose value is at least one of those given. */
    static <T> Restriction<T> atLeast(String name, ToLongFunction<T> value) {
        return new Restriction<>(
                name,
                XsdType.UNSIGNED_LONG,
                given -> given.numbers(name).stream()
                        .min(Integer::compare)
                        .map(least -> row -> value.applyAsLong(row) >= least));
    }

    /** Rows that have one of the bits given. */
    static <T> Restriction<T> anyBit(String name, XsdType type, int ifAbsent, ToIntFunction<T> bits) {
        return new Restriction<>(name, type, given -> {
            int mask = given.mask(name, ifAbsent);
            return Optional.of(row -> (bits.applyAsInt(row) & mask) != 0);
        });
    }
}
