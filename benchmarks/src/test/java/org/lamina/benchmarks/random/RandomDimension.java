package org.lamina.benchmarks.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** A dimension of the cube, and the settings that declare it. */
record RandomDimension(String name, List<Tier> levels, String yaml) {
    /** A level: what SQL groups by to get its members, and their names as MDX spells them. */
    record Tier(String name, Formula key, String memberName) {}

    static RandomDimension calendar(String name, Attribute moment) {
        String date = "CAST(" + moment.sql() + " AS date)";
        return new RandomDimension(
                name,
                List.of(
                        new Tier("Year", Formula.of("EXTRACT(YEAR FROM %s)", moment), "strftime(" + date + ", '%Y')"),
                        new Tier(
                                "Quarter",
                                Formula.of("EXTRACT(QUARTER FROM %s)", moment),
                                "year(%1$s) || '-Q' || quarter(%1$s)".formatted(date)),
                        new Tier(
                                "Month",
                                Formula.of("EXTRACT(MONTH FROM %s)", moment),
                                "strftime(" + date + ", '%Y-%m')"),
                        new Tier("Day", Formula.of("CAST(%s AS date)", moment), date + "::text")),
                "{calendar: " + moment.path() + "}");
    }

    /** This dimension down to one of its levels. */
    RandomDimension upper(Dice dice) {
        return new RandomDimension(name, levels.subList(0, dice.between(1, levels.size())), yaml);
    }

    Tier lowest() {
        return levels.getLast();
    }

    /** The levels need not nest, so one value is often several members, each under its own parent. */
    static RandomDimension of(String name, Optional<String> via, List<Attribute> attributes) {
        List<Tier> levels = new ArrayList<>();
        StringJoiner yaml =
                new StringJoiner(", ", via.map(path -> "{via: " + path + ", ").orElse("{") + "levels: {", "}}");
        for (Attribute attribute : attributes) {
            String level = "L" + levels.size();
            levels.add(new Tier(level, Formula.of("%s", attribute), attribute.sql() + "::text"));
            yaml.add(level + ": "
                    + attribute
                            .path()
                            .substring(via.map(path -> path.length() + 1).orElse(0)));
        }
        return new RandomDimension(name, levels, yaml.toString());
    }
}
