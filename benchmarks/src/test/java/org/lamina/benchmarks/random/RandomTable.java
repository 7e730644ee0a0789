package org.lamina.benchmarks.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table of a random model. If it has a key, that is its first column, {@code id}.
 *
 * @param keys how many different values the key takes
 */
record RandomTable(String name, List<Field> fields, boolean keyed, int keys) {
    /** A column, and the table that it refers to. */
    record Field(String name, ColumnType type, Optional<RandomTable> target) {}

    /** A table that is a target twice plays two roles. */
    static RandomTable of(
            String name,
            ColumnType keyType,
            boolean keyed,
            int keys,
            List<ColumnType> types,
            List<RandomTable> targets) {
        List<Field> fields = new ArrayList<>(List.of(new Field("id", keyType, Optional.empty())));
        for (ColumnType type : types) {
            fields.add(new Field("c" + fields.size(), type, Optional.empty()));
        }
        for (RandomTable target : targets) {
            fields.add(new Field("r" + fields.size(), target.key().type(), Optional.of(target)));
        }
        return new RandomTable(name, fields, keyed, keys);
    }

    Field key() {
        return fields.get(0);
    }

    /** Every column of this table and of the tables that it reaches. */
    List<Attribute> attributes(List<Field> via) {
        List<Attribute> all = new ArrayList<>();
        for (Field field : fields) {
            all.add(new Attribute(via, this, field));
            List<Field> further = Stream.concat(via.stream(), Stream.of(field)).toList();
            field.target().ifPresent(target -> all.addAll(target.attributes(further)));
        }
        return all;
    }

    String yaml() {
        return "  " + name + ":\n" + (keyed ? "    key: id\n" : "")
                + "    columns: {"
                + each(fields.stream()
                        .map(field -> field.name() + ": \"" + field.type().sql() + "\"")) + "}\n"
                + "    references: {"
                + each(fields.stream()
                        .flatMap(field -> field.target().stream().map(target -> field.name() + ": " + target.name())))
                + "}\n";
    }

    private static String each(Stream<String> parts) {
        return parts.collect(Collectors.joining(", "));
    }
}
