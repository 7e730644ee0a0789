package org.lamina.benchmarks.random;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column as the facts reach it. In SQL the facts are {@code f}, and each joined table is named after its path. */
record Attribute(List<RandomTable.Field> via, RandomTable table, RandomTable.Field field) {
    ColumnType type() {
        return field.type();
    }

    /** As a model names it. */
    String path() {
        return Stream.concat(via.stream(), Stream.of(field))
                .map(RandomTable.Field::name)
                .collect(Collectors.joining("."));
    }

    String sql() {
        return alias(via) + "." + field.name();
    }

    /** The joins that lead to it, without their kind. */
    List<String> joins() {
        return IntStream.range(0, via.size())
                .mapToObj(step -> "JOIN %s %s ON %s.%s = %2$s.id"
                        .formatted(
                                via.get(step).target().orElseThrow().name(),
                                alias(via.subList(0, step + 1)),
                                alias(via.subList(0, step)),
                                via.get(step).name()))
                .toList();
    }

    /** A value that the column may hold. A reference now and then matches no row. */
    String draw(Dice dice) {
        if (field.target().isPresent()) {
            return type().key(dice.between(0, field.target().get().keys() + 1));
        }
        return field.equals(table.key()) ? type().key(dice.between(0, table.keys() - 1)) : type().draw(dice);
    }

    private static String alias(List<RandomTable.Field> path) {
        return "f" + path.stream().map(step -> "_" + step.name()).collect(Collectors.joining());
    }
}
