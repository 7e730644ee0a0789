package org.lamina.xmla;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoverTest {
    private static Shop shop;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void aViewListsThePropertiesOfTheSystemToo() {
        String view = "SELECT DISTINCT PROPERTY_TYPE FROM $system.mdschema_properties";
        assertThat(shop.execute(view + " WHERE PROPERTY_NAME = 'MEMBER_VALUE'").texts("PROPERTY_TYPE"))
                .containsExactly("5");
        assertThat(shop.execute(view).texts("PROPERTY_TYPE")).containsExactlyInAnyOrder("1", "2", "5");
    }

    @Test
    void withholdsFormulasFromARoleWithLimits() {
        String role = "<Roles>Barista</Roles>";
        for (String rowset : List.of("MDSCHEMA_MEASURES", "MDSCHEMA_MEMBERS", "MDSCHEMA_SETS")) {
            assertThat(shop.discover(rowset).texts("EXPRESSION")).anyMatch(formula -> formula.contains("["));
            assertThat(shop.call("", Shop.discovering(rowset, role)).texts("EXPRESSION"))
                    .containsOnly("(hidden)");
            assertThat(shop.call("", Shop.executing("SELECT * FROM $system." + rowset, role))
                            .texts("EXPRESSION"))
                    .containsOnly("(hidden)");
        }
    }

    @Test
    void everyListedRowsetIsValidAndTakesItsRestrictions() {
        shop.call(
                        shop.begin(""),
                        "<Execute><Command><Lock><ID>a</ID><Object><DatabaseID>Shop</DatabaseID></Object></Lock></Command></Execute>")
                .root();
        List<org.w3c.dom.Element> rowsets =
                Reply.within(shop.discover("DISCOVER_SCHEMA_ROWSETS").root(), "row");
        assertThat(rowsets).hasSize(27);
        for (org.w3c.dom.Element rowset : rowsets) {
            String name = rowset.getFirstChild().getTextContent();
            assertThat(shop.discover(name).texts("row").isEmpty()).as(name).isEqualTo(name.equals("MDSCHEMA_ACTIONS"));
            for (org.w3c.dom.Element restriction : Reply.within(rowset, "Name")) {
                String restricted = restriction.getTextContent();
                if (restricted.equals("ObjectExpansion")) {
                    assertThat(shop.discover(name, restricted + "=All").fault()).contains("'All'");
                    continue;
                }
                boolean changesNothing =
                        restricted.equals("TREE_OP") || (name + restricted).equals("MDSCHEMA_FUNCTIONSCATALOG_NAME");
                assertThat(shop.discover(name, restricted + "=1048576")
                                .texts("row")
                                .isEmpty())
                        .as(name + " " + restricted)
                        .isEqualTo(!changesNothing);
            }
        }
    }

    @Test
    void describesTheCube() {
        assertThat(shop.discover("DBSCHEMA_CATALOGS").texts("CATALOG_NAME")).containsExactly("Shop");
        assertThat(shop.discover("DISCOVER_PROPERTIES", "PropertyName=Catalog").texts("Value"))
                .containsExactly("Shop");
        assertThat(shop.discover("MDSCHEMA_CUBES").texts("CUBE_NAME")).containsExactly("Sales");
        Reply dimensions = shop.discover("MDSCHEMA_DIMENSIONS", "CUBE_NAME=sales");
        assertThat(dimensions.texts("DIMENSION_UNIQUE_NAME"))
                .containsExactly("[Measures]", "[Date]", "[Product]", "[Buyer]");
        assertThat(dimensions.texts("DIMENSION_TYPE")).containsExactly("2", "1", "3", "3");
        assertThat(shop.discover("MDSCHEMA_HIERARCHIES").texts("DEFAULT_MEMBER"))
                .containsExactly("[Measures].[Amount]", "[Date].[All]", "[Product].[All]", "[Buyer].[All]");
        Reply levels = shop.discover("MDSCHEMA_LEVELS", "HIERARCHY_UNIQUE_NAME=[Product]");
        assertThat(levels.texts("LEVEL_NAME")).containsExactly("(All)", "Category", "Product");
        assertThat(levels.texts("LEVEL_CARDINALITY")).containsExactly("1", "2", "4");
    }

    @Test
    void listsHiddenMeasuresOnlyOnRequest() {
        assertThat(shop.discover("MDSCHEMA_MEASURES").texts("MEASURE_NAME"))
                .containsExactly("Amount", "Sales", "Per Sale");
        assertThat(shop.discover("MDSCHEMA_MEASURES", "MEASURE_VISIBILITY=2").texts("MEASURE_NAME"))
                .contains("Largest")
                .doesNotContain("Amount");
    }

    @Test
    void listsSetsKpisAndProperties() {
        assertThat(shop.discover("MDSCHEMA_SETS", "HIERARCHY_UNIQUE_NAME=[Product]")
                        .texts("SET_NAME"))
                .containsExactly("Drinks");
        String goal = shop.discover("MDSCHEMA_KPIS").texts("KPI_GOAL").get(0);
        assertThat(shop.execute("SELECT " + goal + " ON 0 FROM Sales").texts("Value"))
                .contains("2000");
        assertThat(shop.discover("MDSCHEMA_PROPERTIES", "PROPERTY_TYPE=1").texts("PROPERTY_NAME"))
                .containsExactly("Colour");
        assertThat(shop.discover("MDSCHEMA_PROPERTIES", "PROPERTY_TYPE=2", "CUBE_NAME=Sales")
                        .texts("PROPERTY_NAME"))
                .contains("FORMAT_STRING");
        assertThat(shop.discover(
                                "MDSCHEMA_PROPERTIES",
                                "PROPERTY_TYPE=5",
                                "PROPERTY_NAME=MEMBER_VALUE",
                                "LEVEL_UNIQUE_NAME=[Date].[Day]")
                        .texts("DATA_TYPE"))
                .containsExactly("7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            [Product].[Drink];          8;  Drink
            [product].[DRINK];          1;  Tea Coffee Hot
            [Product].[Drink];          2;  Food
            [Product].[Drink];          10; Drink Food
            [Product].[Drink].[Tea];    4;  Drink
            [Product].[Drink].[Tea];    40; All Drink Tea
            [Product].[Drink].[Hot];    34; All Drink Tea Coffee
            [Product].[Drink];          24; Drink Tea Coffee Hot
            [Product].[Product].&[2];   8;  Coffee
            Product.Product.Drink;      8;  Drink
            [Product].[All];            6;  ''
            [Product].[Drink].[Juice];  63; ''
            [Product].[Drink;           8;  ''
            [Measures].[Amount];        2;  Sales Per Sale
            """)
    void walksTheTree(String member, int operations, String expected) {
        Reply reply = shop.discover("MDSCHEMA_MEMBERS", "MEMBER_UNIQUE_NAME=" + member, "TREE_OP=" + operations);
        assertThat(String.join(" ", reply.texts("MEMBER_NAME"))).isEqualTo(expected);
    }

    @Test
    void takesRepeatedRestrictionsAsAUnion() {
        Reply reply = shop.discover(
                "MDSCHEMA_MEMBERS",
                "MEMBER_UNIQUE_NAME=[Product].[Drink].[Tea]",
                "MEMBER_UNIQUE_NAME=[Product].[Drink].[Coffee]",
                "MEMBER_UNIQUE_NAME=[Buyer].[Ann]",
                "TREE_OP=12");
        assertThat(reply.texts("MEMBER_NAME")).containsExactly("Drink", "Tea", "Coffee", "All", "Ann");
    }

    @Test
    void everyNameComesBackThroughDiscoverAndExecute() {
        List<String> names = shop.discover("MDSCHEMA_MEMBERS", "DIMENSION_UNIQUE_NAME=[Product]")
                .texts("MEMBER_UNIQUE_NAME");
        assertThat(names).hasSize(8).contains("[Product].[Food].[R&D <\"x\"> ]]'s _x0001_ _x005F_x0001_ 茶😀]");
        for (String name : names) {
            assertThat(shop.discover("MDSCHEMA_MEMBERS", "MEMBER_UNIQUE_NAME=" + name)
                            .texts("MEMBER_UNIQUE_NAME"))
                    .containsExactly(name);
            assertThat(shop.execute("SELECT " + name + " ON 0 FROM Sales").records("Member"))
                    .singleElement()
                    .asString()
                    .startsWith(name + "|");
        }
    }

    @Test
    void showsARoleOnlyItsMembers() {
        String barista = "<Roles>Barista</Roles>";
        assertThat(shop.call(
                                "",
                                Shop.discovering("MDSCHEMA_MEMBERS", barista, "LEVEL_UNIQUE_NAME=[Product].[Category]"))
                        .texts("MEMBER_NAME"))
                .containsExactly("Drink");
        assertThat(shop.call("", Shop.discovering("MDSCHEMA_MEMBERS", barista, "MEMBER_UNIQUE_NAME=[Product].[Food]"))
                        .texts("row"))
                .isEmpty();
    }

    @Test
    void refusesWhatItDoesNotKnow() {
        assertThat(shop.discover("MDSCHEMA_CUBE").fault()).contains("MDSCHEMA_CUBES");
        assertThat(shop.discover("MDSCHEMA_CUBES", "CUBENAME=Sales").fault()).contains("CUBE_NAME");
        assertThat(shop.discover("MDSCHEMA_MEMBERS", "TREE_OP=up").fault()).contains("TREE_OP", "'up'");
        assertThat(shop.call("", Shop.discovering("MDSCHEMA_CUBES", "<Catalog>Other</Catalog>"))
                        .fault())
                .contains("Other", "Shop");
    }
}
