package org.lamina.xmla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lamina.engine.TestStore;

/** The conversation of Power BI's import mode, and the $system queries that it rests on. */
class PowerBiTest {
    private static final String TABULAR = "<Format>Tabular</Format>";
    private static final int DIMENSIONS = 4;
    private static final int ATTRIBUTES = 9;
    private static final int ROWS = 100;

    private static Shop shop;
    private static Client powerBi;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = Grocer.open(folder);
        powerBi = new Client(shop, TABULAR);
    }

    @AfterAll
    static void close() {
        powerBi.close();
        shop.close();
    }

    @Test
    void learnsWhatKindOfServerItIs() {
        assertThat(powerBi.discover("DISCOVER_DATASOURCES").texts("ProviderType"))
                .containsExactly("MDP");
        assertThat(powerBi.discover("DISCOVER_PROPERTIES", "PropertyName=DBMSVersion")
                        .texts("Value"))
                .containsExactly("13.0.0.0");
        Reply server = powerBi.discover("DISCOVER_XML_METADATA", "ObjectExpansion=ObjectProperties");
        assertThat(server.records("Server")).containsExactly("Lamina|Lamina|13.0.0.0|Standard64|Multidimensional");
        assertThat(server.all("ServerMode").getFirst().getNamespaceURI()).endsWith("2011/engine/300");
        assertThat(powerBi.discover("DISCOVER_XML_METADATA", "DatabaseID=Grocer")
                        .texts("ID"))
                .containsExactly("Grocer", "Sales", "Date", "Store", "Product", "Staff", "Sales");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            [CATALOG_NAME] from $system.DBSCHEMA_CATALOGS;                                                 Grocer
            [CUBE_NAME], [BASE_CUBE_NAME], [CUBE_CAPTION] from $system.mdschema_cubes where [CUBE_SOURCE] = 1; Sales|Sales
            [MEASURE_CAPTION], [DATA_TYPE] from $system.mdschema_measures where [CUBE_NAME] = @CubeName and [MEASURE_IS_VISIBLE]; Units|20 Amount|5
            top 1 MEASURE_NAME from $system.mdschema_measures where not MEASURE_IS_VISIBLE;                Largest
            [KPI_NAME] from $system.mdschema_kpis where [CUBE_NAME] = @CubeName;                           Volume
            [DIMENSION_CAPTION] from $system.mdschema_dimensions where [DIMENSION_UNIQUE_NAME] <> '[Measures]'; Date Store Product Staff
            [HIERARCHY_CAPTION] from $system.mdschema_hierarchies where HIERARCHY_ORIGIN = 2 and DIMENSION_UNIQUE_NAME = '[product]'; Name Colour Size
            [LEVEL_NUMBER], [LEVEL_CAPTION] from $system.mdschema_levels where [LEVEL_NAME] <> '(All)' and DIMENSION_UNIQUE_NAME = '[Store]'; 1|Country 2|City
            [MEASUREGROUP_NAME] from $system.mdschema_measuregroups where [CUBE_NAME] = 'Other';           ""
            distinct LEVEL_NUMBER as [] from $System.MDSCHEMA_LEVELS where LEVEL_NUMBER < 2 or LEVEL_NUMBER > 3 order by LEVEL_NUMBER desc; 4 1 0
            MEASURE_NAME from $system.mdschema_measures where not (MEASUREGROUP_NAME = 'Sales');           ""
            MEMBER_NAME from SystemRestrictSchema($system.mdschema_members, MEMBER_UNIQUE_NAME = '[Store].[FR]', TREE_OP = 1); Lille Paris
            """)
    void readsMetadataFromTheViews(String query, String expected) {
        Reply reply = powerBi.call(
                Shop.executing("select " + query, TABULAR)
                        .replace(
                                "</Execute>",
                                "<Parameters><Parameter><Name>CubeName</Name><Value>Sales</Value></Parameter></Parameters></Execute>"));
        assertThat(String.join(" ", reply.records("row"))).isEqualTo(expected);
        powerBi.call("<Execute><Command><Cancel/></Command></Execute>");
    }

    @Test
    void everyRowsetIsAView() {
        for (String rowset : shop.discover("DISCOVER_SCHEMA_ROWSETS").texts("SchemaName")) {
            assertThat(shop.execute("SELECT TOP 5 * FROM $system." + rowset).attributes("element", "name"))
                    .isEqualTo(shop.discover(rowset).attributes("element", "name"));
        }
    }

    @Test
    void refusesAViewQueryThatItCannotAnswer() {
        String cubes = "SELECT * FROM $system.mdschema_cubes";
        assertThat(shop.execute(cubes + " WHERE CUBENAME = 'a'").fault()).contains("CUBE_NAME");
        assertThat(shop.execute(cubes + " WHERE CUBE_SOURCE = 'one'").fault()).contains("CUBE_SOURCE", "'one'");
        assertThat(shop.execute(cubes + " WHERE CUBE_NAME = @Cube").fault()).contains("@Cube");
        assertThat(shop.execute(cubes + " GROUP BY CUBE_NAME").fault()).contains("column 38", "GROUP");
        assertThat(shop.execute(cubes + " WHERE " + "(".repeat(50_000)).fault()).contains("1000");
        assertThat(shop.call("", Shop.executing(cubes, "<Catalog>Other</Catalog>"))
                        .fault())
                .contains("Other");
        assertThat(shop.execute("WITH MEMBER Measures.A AS \"from $system.x\" SELECT Measures.A ON 0 FROM Sales")
                        .texts("Value"))
                .endsWith("from $system.x");
    }

    @Test
    void importsFlattenedRows() {
        Reply reply = powerBi.execute("""
                SELECT {[Measures].[Units]}ON 0, SUBSET(NONEMPTY(CROSSJOIN([Product].[Size].[Size].ALLMEMBERS,
                  ADDCALCULATEDMEMBERS(DESCENDANTS([Store].[Country].ALLMEMBERS, [Store].[City], LEAVES))),
                  {[Measures].[Units]}), 1, 3) PROPERTIES MEMBER_CAPTION ON 1 FROM [Sales] CELL PROPERTIES VALUE""");
        assertThat(reply.attributes("element", "name")).endsWith("_x005B_Measures_x005D_._x005B_Units_x005D_");
        assertThat(reply.records("row")).containsExactly("L|FR|Lille|16", "S|CH|Basle|1", "S|CH|Bern|12");
    }

    /** The attributes of a dimension all have the row's number, so the cross join has 100^4 tuples out of 100^36. */
    @Test
    void previewsDozensOfCrossJoinsWithoutListingThem(@TempDir Path folder) {
        String joined = "[D0].[A0].[A0].ALLMEMBERS";
        for (int i = 1; i < DIMENSIONS * ATTRIBUTES; i++) {
            joined = "CROSSJOIN(%s, [D%s].[A%s].[A%3$s].ALLMEMBERS)".formatted(joined, i % DIMENSIONS, i / DIMENSIONS);
        }
        try (Shop wide = wide(folder);
                Client client = new Client(wide, TABULAR)) {
            assertThat(client.execute("WITH MEMBER [Measures].[Microsoft.Mashup.Engine.One] AS 1"
                                    + " SELECT {[Measures].[Microsoft.Mashup.Engine.One]} ON 0, SUBSET(" + joined
                                    + ", 7020399, 2) PROPERTIES MEMBER_CAPTION ON 1 FROM [Wide]")
                            .records("row"))
                    .containsExactly("7|2|3|99|".repeat(ATTRIBUTES) + 1, "7|2|4|0|".repeat(ATTRIBUTES) + 1);
            assertThat(client.execute("SELECT {[Measures].[Units]} ON 0, SUBSET(NONEMPTY(" + joined
                                    + ", {[Measures].[Units]}), 0, 200) PROPERTIES MEMBER_CAPTION ON 1 FROM [Wide]")
                            .records("row"))
                    .containsExactly("1|2|3|4|".repeat(ATTRIBUTES) + 5, "50|0|99|7|".repeat(ATTRIBUTES) + 8);
        }
    }

    private static Shop wide(Path folder) {
        String model = """
                name: Wide
                tables:
                  thing: {key: id, columns: {id: integer}}
                  fact:
                    columns: {%s, units: integer}
                    references: {%s}
                cubes:
                  Wide:
                    fact: fact
                    dimensions: {%s}
                    measures: {Units: {sum: units}}
                """.formatted(
                        list(DIMENSIONS, d -> "d" + d + ": integer"),
                        list(DIMENSIONS, d -> "d" + d + ": thing"),
                        list(
                                DIMENSIONS,
                                d -> "D%s: {via: d%1$s, attributes: {%s}}"
                                        .formatted(d, list(ATTRIBUTES, a -> "A" + a + ": id"))));
        return new Shop(new TestStore(folder, model)
                .append(
                        "thing",
                        IntStream.range(0, ROWS).mapToObj(id -> row(id)).toList())
                .append("fact", List.of(row(50, 0, 99, 7, 8), row(1, 2, 3, 4, 5))));
    }

    private static String list(int count, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", "));
    }
}
