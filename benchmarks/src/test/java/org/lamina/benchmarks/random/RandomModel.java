package org.lamina.benchmarks.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A random star or snowflake, with one cube over it. */
final class RandomModel {
    private static final List<ColumnType> KEY_TYPES = List.of(
            ColumnType.SMALL, ColumnType.SMALL, ColumnType.HUGE, ColumnType.TEXT, ColumnType.DATE, ColumnType.MONEY);
    private static final List<ColumnType> LEVEL_TYPES =
            List.of(ColumnType.SMALL, ColumnType.HUGE, ColumnType.TEXT, ColumnType.DATE, ColumnType.BOOLEAN);

    final String zone;
    final List<RandomTable> lookups = new ArrayList<>();
    final RandomTable facts;
    final List<Attribute> attributes;
    final Optional<Attribute> partition;
    final List<RandomDimension> dimensions = new ArrayList<>();
    final List<RandomMeasure> measures;

    /** Each aggregate, as some of the dimensions cut off below a level. */
    final List<List<RandomDimension>> aggregates;

    RandomModel(Dice dice) {
        zone = dice.oneOf(
                "UTC", "Europe/Zurich", "Asia/Kathmandu", "America/St_Johns", "Australia/Lord_Howe", "Etc/GMT-14");
        List<ColumnType> types = List.of(ColumnType.values());
        for (int count = dice.between(1, 4); count > 0; count--) {
            lookups.add(RandomTable.of(
                    "t" + count,
                    dice.oneOf(KEY_TYPES),
                    true,
                    dice.oneOf(List.of(3, 12, 40, 300)),
                    dice.times(1, 4, () -> dice.oneIn(3) ? ColumnType.TEXT : dice.oneOf(types)),
                    lookups.isEmpty() ? List.of() : dice.times(0, 2, () -> dice.oneOf(lookups))));
        }
        facts = RandomTable.of(
                "fact",
                dice.oneOf(List.of(ColumnType.SMALL, ColumnType.HUGE, ColumnType.TEXT)),
                dice.oneIn(2),
                dice.oneOf(List.of(30, 500, 500, 20_000)),
                types,
                dice.times(1, 4, () -> dice.oneOf(lookups)));
        attributes = facts.attributes(List.of());
        List<Attribute> moments = attributes.stream()
                .filter(attribute -> attribute.type().isMoment())
                .toList();
        partition = dice.oneIn(5) ? Optional.empty() : Optional.of(dice.oneOf(moments));
        dimensions.add(RandomDimension.calendar(
                "D0", partition.filter(_ -> !dice.oneIn(4)).orElseGet(() -> dice.oneOf(moments))));
        drawDimensions(dice);
        Formulas formulas = new Formulas(dice, dice.oneIn(3) ? attributes : under(Optional.empty()));
        measures = dice.times(3, 7, () -> RandomMeasure.draw(dice, formulas));
        aggregates = dice.times(
                0,
                3,
                () -> dice.some(1, 3, dimensions).stream()
                        .map(dimension -> dimension.upper(dice))
                        .toList());
    }

    /** The facts and the joins that the formulas need. */
    static String from(Stream<Formula> formulas, Supplier<String> joinKind) {
        return "fact f"
                + formulas.flatMap(formula -> formula.attributes().stream())
                        .flatMap(attribute -> attribute.joins().stream())
                        .distinct()
                        .map(join -> "\n  " + joinKind.get() + " " + join)
                        .collect(Collectors.joining());
    }

    String yaml() {
        StringBuilder yaml = new StringBuilder("name: Random\ntimezone: " + zone + "\ntables:\n");
        lookups.forEach(table -> yaml.append(table.yaml()));
        yaml.append(facts.yaml());
        partition.ifPresent(attribute -> yaml.append("    partition: " + attribute.path() + "\n"));
        yaml.append("cubes:\n  Things:\n    fact: fact\n    dimensions:\n");
        dimensions.forEach(dimension -> yaml.append("      " + dimension.name() + ": " + dimension.yaml() + "\n"));
        yaml.append("    measures:\n      Facts: {count: \"*\"}\n");
        for (int index = 0; index < measures.size(); index++) {
            yaml.append("      M" + index + ": " + measures.get(index).yaml() + "\n");
        }
        return yaml + "    aggregates: "
                + aggregates.stream()
                        .map(aggregate -> aggregate.stream()
                                .map(dimension -> dimension.name() + "."
                                        + dimension.lowest().name())
                                .toList())
                        .toList()
                + "\n";
    }

    private void drawDimensions(Dice dice) {
        List<Optional<String>> roots = new ArrayList<>(List.of(Optional.empty()));
        facts.fields().stream()
                .filter(field -> field.target().isPresent())
                .forEach(field -> roots.add(Optional.of(field.name())));
        for (Optional<String> via : roots) {
            List<Attribute> fitting = under(via).stream()
                    .filter(attribute -> LEVEL_TYPES.contains(attribute.type()))
                    .toList();
            if (!fitting.isEmpty()) {
                dimensions.add(RandomDimension.of("D" + dimensions.size(), via, dice.some(1, 3, fitting)));
            }
        }
    }

    /** The attributes behind one reference of the facts, or else their own. */
    private List<Attribute> under(Optional<String> reference) {
        return attributes.stream()
                .filter(attribute -> attribute.via().stream()
                        .findFirst()
                        .map(RandomTable.Field::name)
                        .equals(reference))
                .toList();
    }
}
