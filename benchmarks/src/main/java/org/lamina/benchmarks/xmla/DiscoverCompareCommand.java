package org.lamina.benchmarks.xmla;

import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.mdx.XmlaClient;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "xmla-compare",
        description = "Lists where two XMLA servers differ in the metadata that olap4j builds its cubes from.")
public final class DiscoverCompareCommand implements Callable<Integer> {
    private static final int MOST_SHOWN = 3;

    private final PrintWriter out;
    private int alike;
    private int different;

    @Parameters(arity = "2", paramLabel = "URL", description = "The two XMLA addresses. Names are read from the first.")
    private List<URI> addresses = List.of();

    @Option(names = "--catalog", description = "Default: ${DEFAULT-VALUE}.")
    private String catalog = "FoodMart";

    public DiscoverCompareCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Integer call() throws IOException {
        compare("DBSCHEMA_CATALOGS", Map.of(), "CATALOG_NAME ROLES");
        compare("DBSCHEMA_SCHEMATA", Map.of(), "CATALOG_NAME SCHEMA_NAME");
        for (List<String> cube : compare("MDSCHEMA_CUBES", Map.of(), "CUBE_NAME CUBE_CAPTION")) {
            compareCube(Map.of("CATALOG_NAME", catalog, "SCHEMA_NAME", catalog, "CUBE_NAME", cube.getFirst()));
        }
        out.println(alike + " answered alike, " + different + " differ");
        return different == 0 ? 0 : 1;
    }

    private void compareCube(Map<String, String> cube) throws IOException {
        compare(
                "MDSCHEMA_DIMENSIONS",
                cube,
                "DIMENSION_UNIQUE_NAME DIMENSION_NAME DIMENSION_CAPTION DIMENSION_ORDINAL DIMENSION_TYPE DEFAULT_HIERARCHY");
        compare(
                "MDSCHEMA_HIERARCHIES",
                cube,
                "HIERARCHY_UNIQUE_NAME DIMENSION_UNIQUE_NAME HIERARCHY_NAME HIERARCHY_CAPTION DEFAULT_MEMBER ALL_MEMBER");
        compare("MDSCHEMA_MEASURES", cube, "MEASURE_UNIQUE_NAME MEASURE_NAME MEASURE_CAPTION MEASURE_IS_VISIBLE");
        compare("MDSCHEMA_PROPERTIES", with(cube, "PROPERTY_TYPE", "1"), "LEVEL_UNIQUE_NAME PROPERTY_NAME");
        for (List<String> level : compare(
                "MDSCHEMA_LEVELS",
                cube,
                "LEVEL_UNIQUE_NAME HIERARCHY_UNIQUE_NAME LEVEL_NAME LEVEL_CAPTION LEVEL_NUMBER LEVEL_TYPE")) {
            compare(
                    "MDSCHEMA_MEMBERS",
                    with(cube, "LEVEL_UNIQUE_NAME", level.getFirst()),
                    "MEMBER_UNIQUE_NAME MEMBER_NAME MEMBER_CAPTION MEMBER_TYPE PARENT_UNIQUE_NAME CHILDREN_CARDINALITY DEPTH");
        }
    }

    /** Gives the first server's rows. Their order does not count. */
    private Set<List<String>> compare(String rowset, Map<String, String> restrictions, String columns)
            throws IOException {
        Set<List<String>> first = rows(addresses.get(0), rowset, restrictions, columns);
        Set<List<String>> second = rows(addresses.get(1), rowset, restrictions, columns);
        if (first.equals(second)) {
            alike++;
        } else {
            different++;
            out.println(rowset + " " + restrictions + ": " + columns);
            Sets.difference(first, second).stream().limit(MOST_SHOWN).forEach(row -> out.println("  first:  " + row));
            Sets.difference(second, first).stream().limit(MOST_SHOWN).forEach(row -> out.println("  second: " + row));
        }
        return first;
    }

    private Set<List<String>> rows(URI address, String rowset, Map<String, String> restrictions, String columns)
            throws IOException {
        Set<List<String>> rows = new LinkedHashSet<>();
        for (Map<String, String> row :
                new XmlaClient(address, catalog, Duration.ofMinutes(2)).discover(rowset, restrictions)) {
            rows.add(Arrays.stream(columns.split(" "))
                    .map(column -> row.getOrDefault(column, ""))
                    .toList());
        }
        return rows;
    }

    private static Map<String, String> with(Map<String, String> restrictions, String name, String value) {
        Map<String, String> more = new HashMap<>(restrictions);
        more.put(name, value);
        return more;
    }
}
