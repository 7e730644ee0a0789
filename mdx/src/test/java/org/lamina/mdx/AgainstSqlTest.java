package org.lamina.mdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.QueryContext;
import org.lamina.semantic.Access;
import org.lamina.semantic.SemanticLayer;

/** Asks random questions that Mondrian cannot, in MDX and in DuckDB's SQL. */
class AgainstSqlTest {
    private static final String MODEL = """
            name: Random
            tables:
              item: {key: id, columns: {id: integer, a1: text, a2: text, tag: text}}
              fact:
                columns: {item_id: integer, b1: text, b2: text, c1: text, c2: text, who: integer, n: integer}
                references: {item_id: item}
            cubes:
              Facts:
                fact: fact
                dimensions:
                  A: {via: item_id, levels: {a1: a1, a2: a2}, attributes: {Tag: tag}}
                  B: {levels: {b1: b1, b2: b2}}
                  C: {levels: {c1: c1, c2: c2}}
                measures: {N: {sum: n}, Who: {distinct: who}}
                aggregates: [[A.a1, B.b2]]
            """;
    private static final int FACTS = 150;

    private static final Random DATA = new Random(1);
    private static final List<MdxService> SERVICES = List.of(new MdxService(), new MdxService(0));
    private static TestStore store;
    private static SemanticLayer layer;
    private static Connection duckDb;

    /** A set, and the condition that its facts meet. */
    private record Choice(String mdx, String sql) {}

    @BeforeAll
    static void load(@TempDir Path folder) throws SQLException {
        List<List<Object>> items = IntStream.range(0, 24)
                .mapToObj(id -> row(id, "a" + id % 3, "a" + id % 3 + id / 3 % 4, "t" + DATA.nextInt(5)))
                .toList();
        List<List<Object>> facts = IntStream.range(0, FACTS)
                .mapToObj(n -> row(
                        DATA.nextInt(20),
                        "b" + n % 3,
                        "b" + n % 3 + n / 3 % 4,
                        "c" + n / 50,
                        "c" + n / 50 + (n % 50 < 4 ? n % 50 : DATA.nextInt(4)),
                        DATA.nextInt(30),
                        n))
                .toList();
        store = new TestStore(folder, MODEL)
                .append("item", items)
                .append("fact", facts.subList(0, 70))
                .append("fact", facts.subList(70, FACTS));
        layer = new SemanticLayer(store.engine());
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement statement = duckDb.createStatement()) {
            statement.execute("CREATE TABLE item AS FROM (VALUES " + values(items) + ") t(id, a1, a2, tag)");
            statement.execute("CREATE TABLE flat AS FROM (VALUES " + values(facts)
                    + ") t(id, b1, b2, c1, c2, who, n) JOIN item USING (id)");
        }
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
        store.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void subselectsAndSlicers(int seed) throws SQLException {
        Random random = new Random(seed);
        Choice inner = choice(random, random.nextBoolean() ? "ab" : "a");
        Choice outer = choice(random, random.nextBoolean() ? "bc" : "b");
        Choice slicer = choice(random, "c");
        String rows = "a" + (1 + random.nextInt(2)) + ", b" + (1 + random.nextInt(2));
        assertSame(
                "SELECT {Measures.N, Measures.Who} ON 0, NON EMPTY " + rows.replace(", ", " * ") + " ON 1 FROM (SELECT "
                        + outer.mdx() + " ON 0 FROM (SELECT " + inner.mdx() + " ON 0 FROM Facts)) WHERE "
                        + slicer.mdx(),
                "SELECT concat_ws('+', " + rows
                        + "), format('{:,}', sum(n)::bigint), count(DISTINCT who) FROM flat WHERE "
                        + String.join(" AND ", inner.sql(), outer.sql(), slicer.sql()) + " GROUP BY 1 ORDER BY 1");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nonEmptyAndAggregate(int seed) throws SQLException {
        Choice with = choice(new Random(seed), "bc");
        String set = seed % 2 == 0 ? "NonEmpty(a2, " + with.mdx() + ")" : "Exists(a2, " + with.mdx() + ", 'Facts')";
        assertSame(
                "WITH MEMBER Measures.Some AS Aggregate(" + with.mdx() + ", Measures.Who) SELECT Measures.Some ON 0, "
                        + set + " ON 1 FROM Facts",
                "SELECT a2, count(DISTINCT who) FROM flat WHERE " + with.sql() + " GROUP BY 1 ORDER BY 1");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void membersThatExistTogether(int seed) throws SQLException {
        Choice items = choice(new Random(seed), "a");
        assertSame(
                "WITH MEMBER Measures.Tags AS Count(EXISTING A.Tag.Tag.Members) SELECT Measures.Tags ON 0, Exists(a2, "
                        + items.mdx() + ") * A.Tag.Children ON 1 FROM Facts",
                "SELECT DISTINCT a2 || '+' || tag, 1 FROM item WHERE " + items.sql() + " ORDER BY 1");
        assertSame(
                "WITH MEMBER Measures.Items AS Count(EXISTING a2) SELECT Measures.Items ON 0, A.Tag.Children ON 1 FROM Facts WHERE "
                        + items.mdx(),
                "SELECT tag, count(DISTINCT a2) FROM item WHERE " + items.sql() + " GROUP BY 1 ORDER BY 1");
    }

    private static void assertSame(String mdx, String sql) throws SQLException {
        List<String> expected = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    line.add(rows.getString(column));
                }
                expected.add(line.toString());
            }
        }
        for (MdxService service : SERVICES) {
            QueryContext context = store.context()
                    .withAggregates(service.equals(SERVICES.get(0)))
                    .withCache(false);
            assertThat(Results.lines(service.execute(MdxRequest.of(layer.open(context, Access.ALL), mdx))).stream()
                            .skip(1))
                    .as(mdx)
                    .containsExactlyElementsOf(expected);
        }
    }

    /** A few tuples of the dimensions with these letters, whose members are of either level. */
    private static Choice choice(Random random, String dimensions) {
        StringJoiner mdx = new StringJoiner(", ", "{", "}");
        StringJoiner sql = new StringJoiner(" OR ", "(", ")");
        for (int tuple = 2 + random.nextInt(4); tuple > 0; tuple--) {
            StringJoiner members = new StringJoiner(", ", "(", ")");
            StringJoiner conditions = new StringJoiner(" AND ", "(", ")");
            for (String letter : Splitter.fixedLength(1).split(dimensions)) {
                String name = letter + random.nextInt(3) + (random.nextBoolean() ? "" : random.nextInt(4));
                String level = letter + (name.length() - 1);
                members.add(letter + "." + level + "." + name);
                conditions.add(level + " = '" + name + "'");
            }
            mdx.add(members.toString());
            sql.add(conditions.toString());
        }
        return new Choice(mdx.toString(), sql.toString());
    }

    private static String values(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value instanceof String ? "'" + value + "'" : value.toString())
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
    }
}
