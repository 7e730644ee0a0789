package org.lamina.benchmarks.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * SQL over some attributes.
 *
 * @param pattern has a format specifier for each of them
 */
record Formula(String pattern, List<Attribute> attributes) {
    static Formula of(String pattern, Attribute... attributes) {
        return new Formula(pattern, List.of(attributes));
    }

    /** Puts formulas in place of the pattern's {@code %s}. */
    static Formula over(String pattern, Formula... parts) {
        return new Formula(
                pattern.formatted(Stream.of(parts).map(Formula::pattern).toArray()),
                Stream.of(parts).flatMap(part -> part.attributes.stream()).toList());
    }

    static Formula constant(String sql) {
        return of(sql.replace("%", "%%"));
    }

    String inQuery() {
        return pattern.formatted(attributes.stream().map(Attribute::sql).toArray());
    }

    String inModel() {
        return pattern.formatted(attributes.stream().map(Attribute::path).toArray());
    }
}
