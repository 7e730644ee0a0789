package org.lamina.mdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.engine.TestStore.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.engine.TestStore;
import org.lamina.mdx.result.Axis;
import org.lamina.mdx.result.CellProperty;
import org.lamina.mdx.result.CellSet;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.SemanticLayer;

class MdxServiceTest {
    /** Runs for hours: each of 731 days goes over all days, four deep. */
    private static final String ENDLESS =
            "WITH MEMBER Measures.x AS Sum([Date].[Day].Members AS a, Sum([Date].[Day].Members AS b,"
                    + " Sum([Date].[Day].Members AS c, Sum([Date].[Day].Members AS d,"
                    + " a.CurrentOrdinal * b.CurrentOrdinal * c.CurrentOrdinal * d.CurrentOrdinal)))) SELECT Measures.x ON 0 FROM Sales";

    private static final MdxService SERVICE = new MdxService();
    private static Shop shop;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Measures.Units + Measures.Amount; 1",
                "Sum(Ytd(), Measures.Units); 1",
                "Measures.Units - (Measures.Units, ParallelPeriod([Date].[Year])); 1",
                "Avg(LastPeriods(3), Measures.Amount); 1",
                "Rank(Store.CurrentMember, Store.CurrentMember.Siblings, Measures.Units); 1",
                "Measures.Units / (Measures.Units, Store.CurrentMember.Parent); 2",
                "TopCount(Product.Article.Members, 1, Measures.Units).Item(0).Name; 1"
            })
    void aGridCostsAFewEngineQueries(String formula, int queries) {
        String plan = SERVICE.explain(
                request(
                        "WITH MEMBER Measures.x AS " + formula
                                + " SELECT [Date].[Month].Members ON 0, Store.City.Members * Customer.Customer.Members ON 1 FROM Sales WHERE Measures.x"));
        assertThat(plan).startsWith("Cells: 384\nEngine queries: " + queries + "\n");
    }

    @Test
    void explainNamesTheAggregateThatServed() {
        String query = "SELECT Store.Country.Members ON 0 FROM Sales WHERE Measures.Largest";
        assertThat(SERVICE.explain(request(query))).contains("aggregate [Store.City]");
        assertThat(SERVICE.explain(MdxRequest.of(shop.catalog(Access.ALL, false), query)))
                .contains("facts: 8 rows")
                .doesNotContain("aggregate");
    }

    @Test
    void aRoleWithLimitsSeesNoPlan() {
        assertThatThrownBy(() ->
                        SERVICE.explain(MdxRequest.of(shop.catalog(Access.of("Swiss"), true), "SELECT FROM Sales")))
                .hasMessageContaining("cannot see a plan");
    }

    @Test
    void parametersAreValuesAndNeverExpressions() {
        String query =
                "WITH MEMBER Measures.x AS ParamRef('n') * Measures.Units + Parameter('n', NUMERIC, 1) + Len(@text)"
                        + " SELECT Measures.x ON 0 FROM Sales WHERE Parameter('where', Store, Store.CH)";
        assertThat(Results.value(cells(request(query).withParameters(Map.of("text", "abc")))))
                .isEqualTo("91");
        assertThat(Results.value(
                        cells(request(query).withParameters(Map.of("text", "", "N", "2", "where", "[Store].[FR]")))))
                .isEqualTo("338");
        assertThatThrownBy(() -> cells(request(query)))
                .hasMessageContaining("No value was given for the parameter @text");
        assertThatThrownBy(() -> cells(
                        request(query).withParameters(Map.of("text", "", "where", "Head(Store.Members).Item(0)"))))
                .hasMessageContaining("only the names of members");
    }

    @Test
    void membersAndCellsHaveTheirProperties() {
        CellSet cells = cells(request(
                "WITH MEMBER Measures.x AS Measures.Units, FORE_COLOR = IIf(Measures.Units > 74, 255, 0), CAPTION = 'Ex'"
                        + " SELECT Measures.x ON 0, {Product.Acme, Product.Cola} DIMENSION PROPERTIES PARENT_UNIQUE_NAME, Product.Article.Grams ON 1"
                        + " FROM Sales CELL PROPERTIES VALUE, FORE_COLOR"));
        Axis rows = cells.axes().get(1);
        assertThat(cells.axes().get(0).member(0, 0).caption()).isEqualTo("Ex");
        assertThat(rows.properties(0).stream().map(rows.member(0, 0)::property))
                .containsExactly("[Product].[Product].[Drinks]", null);
        assertThat(rows.properties(0).stream().map(rows.member(1, 0)::property))
                .containsExactly("[Product].[Product].[Drinks].[Acme]", 330L);
        assertThat(Stream.of(0, 1).map(cell -> cells.property(CellProperty.FORE_COLOR, cell)))
                .containsExactly(255L, 0L);
    }

    @Test
    void aSessionKeepsItsMembersToItself() {
        MdxSession session = new MdxSession();
        SERVICE.execute(request("CREATE MEMBER Sales.Store.CH.Rest AS 1").withSession(session));
        assertThat(SERVICE.calculations(shop.catalog(), "Sales", session).members().stream()
                        .filter(each -> each.presentation().visible())
                        .map(each -> each.member().uniqueName()))
                .containsExactly("[Measures].[Price]", "[Store].[CH].[Rest]");
        assertThatThrownBy(() -> cells(request("SELECT Store.CH.Rest ON 0 FROM Sales")))
                .hasMessageContaining("has no [Store].[CH].[Rest]");
    }

    @Test
    void aModelMayNameMembersThatHaveNoRowsYetButNoUnknownMeasure(@TempDir Path folder) {
        try (Shop early = new Shop(
                        folder.resolve("early"), model -> model.replace("[Measures].[Amount] /", "[Date].[2030] /"));
                Shop wrong = new Shop(
                        folder.resolve("wrong"),
                        model -> model.replace("[Measures].[Amount] /", "[Measures].[Amuont] /"))) {
            assertThatCode(() -> SERVICE.check(early.catalog())).doesNotThrowAnyException();
            assertThatThrownBy(() -> SERVICE.check(wrong.catalog()))
                    .hasMessageContainingAll("the formula of Price", "Did you mean 'Amount'?");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Product.Category.Members * {[Product.Colour].red}; Drinks+red; Drinks+red Food+red",
                "Descendants(Store.CH, Store.Country, LEAVES); CH; ''",
                "DrilldownLevelTop({Store.DefaultMember, Store.CH}, 1); All CH Bern; All_Stores FR CH Bern",
                "NonEmptyCrossJoin({Store.FR, Store.CH}, {Customer.b}); FR+b CH+b; CH+b FR+b",
                "NON EMPTY Crossjoin({Store.FR, Store.CH}, {Customer.b}); FR+b CH+b; CH+b FR+b",
                "Generate({Customer.a}, NonEmptyCrossJoin(Head(Store.Country.Members, 2), {[Date].[2024]})); CH+2024; CH+2024 FR+2024"
            })
    void theNamingSettlesWhereTheDialectsDiffer(
            String set, String analysisServices, String mondrian, @TempDir Path folder) {
        Function<Shop, String> tuples =
                any -> Results.tuples(cells(MdxRequest.of(any.catalog(), "SELECT " + set + " ON 0 FROM Sales"))
                                .axes()
                                .get(0))
                        .stream()
                        .map(name -> name.replace(' ', '_'))
                        .collect(Collectors.joining(" "));
        try (Shop imported = new Shop(folder, model -> "naming: mondrian\n" + model)) {
            assertThat(tuples.apply(shop)).isEqualTo(analysisServices);
            assertThat(tuples.apply(imported)).isEqualTo(mondrian);
        }
    }

    @Test
    void aQueryStopsAtItsTimeLimit() {
        assertThatThrownBy(() -> cells(request(ENDLESS).withTimeout(Duration.ofMillis(50))))
                .hasMessageContaining("time limit of 0.05 seconds");
    }

    @Test
    void aQueryCanBeCancelled() {
        MdxRequest request = request(ENDLESS);
        CompletableFuture<CellSet> running = CompletableFuture.supplyAsync(() -> cells(request));
        request.catalog().context().cancellation().cancel("No longer needed.");
        assertThatThrownBy(running::join).hasRootCauseMessage("No longer needed.");
    }

    @Test
    void longChainsOfOperatorsNeedNoStackOfTheCallers() {
        assertThat(Results.value(cells(request(
                        "WITH MEMBER Measures.x AS 1" + " + 1".repeat(4999) + " SELECT Measures.x ON 0 FROM Sales"))))
                .isEqualTo("5000");
    }

    @Test
    void aCrossJoinOfATrillionTuplesIsSearchedAndNeverListed(@TempDir Path folder) {
        int facts = 10_000;
        try (TestStore store = new TestStore(folder, """
                name: Sparse
                tables:
                  fact: {columns: {a: integer, b: integer, c: integer, n: integer}}
                cubes:
                  Facts:
                    fact: fact
                    dimensions: {A: {levels: {A: a}}, B: {levels: {B: b}}, C: {levels: {C: c}}}
                    measures: {N: {sum: n}}
                """)) {
            store.append(
                    "fact",
                    IntStream.range(0, facts)
                            .mapToObj(n -> row(n, n * 7 % facts, n * 13 % facts, n))
                            .toList());
            Catalog catalog = new SemanticLayer(store.engine()).open(store.context(), Access.ALL);
            Function<String, List<String>> axis = set -> Results.tuples(cells(MdxRequest.of(
                            catalog,
                            "WITH SET Every AS A.A.Members * B.B.Members * C.C.Members MEMBER Measures.Twice AS 2 * Measures.N SELECT Measures.Twice ON 0, "
                                    + set + " ON 1 FROM Facts"))
                    .axes()
                    .get(1));
            assertThat(axis.apply("NON EMPTY Every")).hasSize(facts).startsWith("0+0+0", "1+7+13");
            assertThat(axis.apply("NonEmpty(Every)")).hasSize(facts);
            assertThat(axis.apply("NON EMPTY Order(Hierarchize(Union(Every, Every)), Measures.N, BDESC)"))
                    .hasSize(facts)
                    .startsWith("9999+9993+9987");
            assertThat(axis.apply("NON EMPTY Filter(Every, A.CurrentMember.Name = '3')"))
                    .containsExactly("3+21+39");
            assertThat(axis.apply("Filter(Every, Measures.Twice = 4)")).containsExactly("2+14+26");
            assertThat(axis.apply("TopCount(Every, 1, Measures.N)")).containsExactly("9999+9993+9987");
            assertThat(axis.apply("Subset(Every, 999999999999)")).containsExactly("9999+9999+9999");
            assertThatThrownBy(() -> axis.apply("Every"))
                    .hasMessageContaining("The result would have 1,000,000,000,000 cells");
            assertThatThrownBy(() -> axis.apply("Head(Order(Every, Measures.N, BASC))"))
                    .hasMessageContaining("A set would hold 1,000,000,000,000 tuples");
        }
    }

    /** With -Dlamina.rewriteDocs=true this brings the page up to date. */
    @Test
    void theManualListsEveryFunction() throws IOException {
        Path page = Path.of("../docs/mdx-functions.md");
        String text = Files.readString(page);
        String heading = "| --- | --- | --- |\n";
        String expected = text.substring(0, text.indexOf(heading) + heading.length())
                + SERVICE.functions().stream()
                        .map(function -> "| `" + function.syntax().replace("|", "\\|") + "` | "
                                + function.result().replace(" Expression", "") + " | " + function.description()
                                + " |\n")
                        .distinct()
                        .collect(Collectors.joining());
        if (Boolean.getBoolean("lamina.rewriteDocs")) {
            Files.writeString(page, expected);
        }
        assertThat(page).hasContent(expected);
    }

    private static MdxRequest request(String text) {
        return MdxRequest.of(shop.catalog(), text);
    }

    private static CellSet cells(MdxRequest request) {
        return (CellSet) SERVICE.execute(request);
    }
}
