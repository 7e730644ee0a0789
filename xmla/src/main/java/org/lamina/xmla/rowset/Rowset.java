package org.lamina.xmla.rowset;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.xmla.xml.XsdType;

/**
 * A schema rowset: its columns and restrictions, in the order in which Microsoft's clients count them, and the source
 * of its rows.
 *
 * @param <S> what the rows are read from
 * @param <T> what one row describes
 * @param source may use the restrictions to skip rows; they are all applied again to what it gives
 */
public record Rowset<S, T>(
        String name,
        String guid,
        String description,
        List<Field<T>> fields,
        List<Restriction<T>> restrictions,
        BiFunction<S, Restrictions, Stream<T>> source) {
    private static final int VISIBLE = 1;
    private static final int HIDDEN = 2;

    public Rowset {
        fields = List.copyOf(fields);
        restrictions = List.copyOf(restrictions);
    }

    public static <S, T> Builder<S, T> of(
            String name, String guid, String description, BiFunction<S, Restrictions, Stream<T>> source) {
        return new Builder<>(new Rowset<>(name, guid, description, List.of(), List.of(), source));
    }

    public Stream<T> rows(S from, Restrictions given) {
        checkKnown(given);
        List<Predicate<T>> tests = restrictions.stream()
                .flatMap(restriction -> restriction.test().apply(given).stream())
                .toList();
        Stream<T> rows = source.apply(from, given);
        for (Predicate<T> test : tests) {
            rows = rows.filter(test);
        }
        return rows;
    }

    private void checkKnown(Restrictions given) {
        List<String> known = restrictions.stream().map(Restriction::name).toList();
        for (String restricted : given.names()) {
            if (known.stream().noneMatch(restricted::equalsIgnoreCase)) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        name + " has no restriction " + restricted + "." + Suggestions.didYouMean(restricted, known));
            }
        }
    }

    /** Takes all the columns, and then the restrictions. */
    public static final class Builder<S, T> {
        private final Rowset<S, T> heading;
        private final List<Field<T>> fields = new ArrayList<>();
        private final List<Restriction<T>> restrictions = new ArrayList<>();

        private Builder(Rowset<S, T> heading) {
            this.heading = heading;
        }

        public Builder<S, T> text(String name, Field.Reader<T> reader) {
            return column(name, XsdType.STRING, reader);
        }

        public Builder<S, T> flag(String name, Predicate<T> reader) {
            return column(name, XsdType.BOOLEAN, reader::test);
        }

        public Builder<S, T> column(String name, XsdType type, Field.Reader<T> reader) {
            return field(Field.optional(name, type, reader));
        }

        public Builder<S, T> required(String name, Field.Reader<T> reader) {
            return field(new Field<>(name, XsdType.STRING, Field.Occurs.REQUIRED, List.of(), reader));
        }

        /** Columns that clients count on being declared, and that never have a value here. */
        public Builder<S, T> unused(XsdType type, String... names) {
            Arrays.stream(names).forEach(name -> column(name, type, row -> null));
            return this;
        }

        /** A column whose value is a list of rows with these fields. */
        public Builder<S, T> nested(String name, List<Field<List<?>>> parts, Field.Reader<T> reader) {
            return field(new Field<>(name, XsdType.VARIANT, Field.Occurs.REPEATED, parts, reader));
        }

        public Builder<S, T> field(Field<T> field) {
            fields.add(field);
            return this;
        }

        /** Restrictions to the value of the columns of the same names. */
        public Builder<S, T> restrictBy(String... columns) {
            for (String column : columns) {
                Field<T> field = fields.stream()
                        .filter(candidate -> candidate.name().equals(column))
                        .findFirst()
                        .orElseThrow();
                restrictBy(column, field.type(), field.reader());
            }
            return this;
        }

        /** A restriction to a value that is in no column. */
        public Builder<S, T> restrictBy(String name, XsdType type, Field.Reader<T> reader) {
            return restriction(Restriction.equalTo(name, type, reader));
        }

        public Builder<S, T> restrictByBits(String name, XsdType type, int ifAbsent, ToIntFunction<T> bits) {
            return restriction(Restriction.anyBit(name, type, ifAbsent, bits));
        }

        public Builder<S, T> restrictByLeast(String name, ToLongFunction<T> value) {
            return restriction(Restriction.atLeast(name, value));
        }

        /** Hidden objects are listed only on request. */
        public Builder<S, T> restrictByVisibility(String name, Predicate<T> visible) {
            return restrictByBits(name, XsdType.UNSIGNED_SHORT, VISIBLE, row -> visible.test(row) ? VISIBLE : HIDDEN);
        }

        /** A restriction that the source applies. */
        public Builder<S, T> restrictInSource(String name, XsdType type) {
            return restriction(new Restriction<>(name, type, given -> Optional.empty()));
        }

        /** Every cube is a true cube (1), never a dimension seen as one (2). */
        public Builder<S, T> restrictByCubeSource() {
            return restrictByBits("CUBE_SOURCE", XsdType.UNSIGNED_SHORT, 1, row -> 1);
        }

        public Rowset<S, T> build() {
            return new Rowset<>(heading.name, heading.guid, heading.description, fields, restrictions, heading.source);
        }

        private Builder<S, T> restriction(Restriction<T> restriction) {
            restrictions.add(restriction);
            return this;
        }
    }
}
