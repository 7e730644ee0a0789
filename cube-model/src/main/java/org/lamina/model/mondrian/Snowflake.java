package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.lamina.model.Names;

/** The tables of a join, each with the references that lead to it from the one that the facts refer to. */
final class Snowflake {
    static final String[] RELATIONS = {"Table", "View", "InlineTable", "Join"};

    /** A table under its alias in the schema. */
    record Arm(String alias, ImportedTable table, List<String> path) {
        List<String> pathTo(String column) {
            return Stream.concat(path.stream(), Stream.of(table.column(column).name()))
                    .toList();
        }
    }

    private record Edge(String from, String fromKey, String to, String toKey) {}

    private final List<Arm> arms = new ArrayList<>();

    /** Of one table. */
    Snowflake(String alias, ImportedTable table) {
        arms.add(new Arm(alias, table, List.of()));
    }

    private Snowflake(List<Arm> arms) {
        this.arms.addAll(arms);
    }

    static Snowflake of(XmlElement relation, Optional<String> rootAlias, ImportedTables tables) {
        Map<String, ImportedTable> byAlias = new LinkedHashMap<>();
        List<Edge> edges = new ArrayList<>();
        String first = collect(relation, byAlias, edges, tables);
        Function<String, ImportedTable> table = alias -> Optional.ofNullable(byAlias.get(alias))
                .orElseThrow(() -> new NotCarried("its join has no table " + alias));
        String root = byAlias.size() == 1 ? first : rootAlias.orElse(first);
        Snowflake snowflake = new Snowflake(root, table.apply(root));
        for (int next = 0; next < snowflake.arms.size(); next++) {
            Arm near = snowflake.arms.get(next);
            for (Edge edge : edges) {
                if (edge.from().equals(near.alias())
                        && snowflake.find(edge.to()).isEmpty()) {
                    ImportedTable far = table.apply(edge.to());
                    snowflake.arms.add(new Arm(
                            edge.to(), far, near.pathTo(near.table().refer(edge.fromKey(), far, edge.toKey()))));
                }
            }
        }
        return snowflake;
    }

    /** The same tables, as seen from a table whose column refers to the root. */
    Snowflake behind(String reference) {
        return new Snowflake(arms.stream()
                .map(arm -> new Arm(
                        arm.alias(),
                        arm.table(),
                        Stream.concat(Stream.of(reference), arm.path().stream()).toList()))
                .toList());
    }

    Arm root() {
        return arms.get(0);
    }

    Optional<Arm> find(String alias) {
        return Names.find(arms, Arm::alias, alias);
    }

    /** The table that has a column: the given one if it does, and else the first. */
    Optional<Arm> owner(String column, Optional<String> likelyAlias) {
        return Stream.concat(likelyAlias.flatMap(this::find).stream(), arms.stream())
                .filter(arm -> arm.table().findColumn(column).isPresent())
                .findFirst();
    }

    /** Returns the alias of the relation's first table. */
    private static String collect(
            XmlElement relation, Map<String, ImportedTable> byAlias, List<Edge> edges, ImportedTables tables) {
        if (!relation.tag().equals("Join")) {
            byAlias.put(ImportedTables.alias(relation), tables.of(relation));
            return ImportedTables.alias(relation);
        }
        List<String> sides = relation.children(RELATIONS).stream()
                .map(side -> collect(side, byAlias, edges, tables))
                .toList();
        if (sides.size() != 2) {
            throw new NotCarried("a join does not have two sides");
        }
        String left = relation.find("leftAlias").orElse(sides.get(0));
        String right = relation.find("rightAlias").orElse(sides.get(1));
        edges.add(new Edge(left, relation.get("leftKey"), right, relation.get("rightKey")));
        edges.add(new Edge(right, relation.get("rightKey"), left, relation.get("leftKey")));
        return sides.get(0);
    }
}
