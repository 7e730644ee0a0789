package org.lamina.xmla;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.engine.TestStore.row;

import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The conversations of a PivotTable, and of Tableau, which connects through the same provider. */
class ExcelTest {
    private static final String PROPERTIES = """
            <Catalog>Grocer</Catalog><Format>Native</Format><Timeout>0</Timeout><Dialect>MDX</Dialect>
            <SafetyOptions>2</SafetyOptions><MdxMissingMemberMode>Error</MdxMissingMemberMode>
            <DbpropMsmdSubqueries>2</DbpropMsmdSubqueries><LocaleIdentifier>3072</LocaleIdentifier>""";
    private static final String COUNTRIES = "DrilldownLevel({[Store].[All]},,,INCLUDE_CALC_MEMBERS)";
    private static final String CITIES =
            "DrilldownMember({{" + COUNTRIES + "}}, [Store].[Country].Members,,,INCLUDE_CALC_MEMBERS)";

    private static Shop shop;
    private static Client excel;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = Grocer.open(folder);
        excel = new Client(shop, PROPERTIES);
    }

    @AfterAll
    static void close() {
        excel.close();
        shop.close();
    }

    @Test
    void connects() {
        assertThat(shop.discover("DISCOVER_PROPERTIES", "PropertyName=ApplicationContext")
                        .texts("row"))
                .isEmpty();
        assertThat(shop.call("<BeginGetSessionToken xmlns=''/><Version Sequence='926'/>", Shop.executing("", ""))
                        .root()
                        .hasChildNodes())
                .isFalse();
        try (Client wizard = new Client(shop, "")) {
            assertThat(wizard.discover("DISCOVER_PROPERTIES", "PropertyName=Catalog")
                            .texts("Value"))
                    .containsExactly("Grocer");
            assertThat(wizard.discover(
                                    "DISCOVER_PROPERTIES",
                                    "PropertyName=MdpropMdxDdlExtensions",
                                    "PropertyName=MdpropMdxDrillFunctions",
                                    "PropertyName=MdpropMdxNamedSets",
                                    "PropertyName=MdpropMdxSubqueries")
                            .texts("Value"))
                    .containsExactly("4", "7", "15", "3");
            assertThat(wizard.discover("DBSCHEMA_CATALOGS").texts("DATE_MODIFIED"))
                    .hasSize(1);
            assertThat(wizard.discover("MDSCHEMA_CUBES").texts("IS_DRILLTHROUGH_ENABLED"))
                    .containsExactly("true");
            assertThat(wizard.discover("DBSCHEMA_TABLES").texts("TABLE_NAME")).containsExactly("Sales");
        }
    }

    @Test
    void readsTheFieldList() {
        assertThat(excel.discover("MDSCHEMA_PROPERTIES", "PROPERTY_TYPE=2").texts("PROPERTY_NAME"))
                .contains("VALUE", "FORMAT_STRING", "LANGUAGE", "BACK_COLOR", "FORE_COLOR", "FONT_FLAGS");
        Reply described = excel.discover("DISCOVER_SCHEMA_ROWSETS", "SchemaName=MDSCHEMA_HIERARCHIES");
        assertThat(described.texts("Name"))
                .hasSize(9)
                .endsWith("HIERARCHY_ORIGIN", "CUBE_SOURCE", "HIERARCHY_VISIBILITY");
        assertThat(described.texts("RestrictionsMask")).containsExactly("511");
        assertThat(excel.discover("MDSCHEMA_HIERARCHIES", "CUBE_NAME=Sales", "HIERARCHY_VISIBILITY=3")
                        .texts("HIERARCHY_ORIGIN"))
                .containsExactly("6", "1", "2", "1", "2", "2", "2", "1");
        assertThat(excel.discover("MDSCHEMA_MEASURES", "MEASURE_VISIBILITY=3").texts("MEASURE_NAME"))
                .containsExactly("Units", "Amount", "Largest", "Volume Value", "Volume Goal");
        assertThat(excel.discover("MDSCHEMA_MEASUREGROUP_DIMENSIONS").texts("DIMENSION_UNIQUE_NAME"))
                .containsExactly("[Date]", "[Store]", "[Product]", "[Staff]");
        String goal = excel.discover("MDSCHEMA_KPIS").texts("KPI_GOAL").getFirst();
        assertThat(excel.table("SELECT {" + goal + "} ON COLUMNS FROM [Sales]")).containsExactly("Volume Goal 100");
    }

    @Test
    void expandsAndCollapses() {
        assertThat(excel.table("SELECT FROM [Sales] WHERE ([Measures].[Units])"))
                .containsExactly("Units 63");
        assertThat(pivot(COUNTRIES, "[Sales]")).containsExactly("All 63", "CH 15", "FR 48");
        assertThat(pivot("DrilldownMember({{" + COUNTRIES + "}}, {[Store].[FR]},,,INCLUDE_CALC_MEMBERS)", "[Sales]"))
                .containsExactly("All 63", "CH 15", "FR 48", "Lille 16", "Paris 32");
        assertThat(pivot("""
                        DrilldownMember(CrossJoin({[Product].[Colour].[All],[Product].[Colour].[Colour].AllMembers},
                          {([Product].[Size].[All])}), {-{[Product].[Colour].[red]}}, [Product].[Size])""", "[Sales]"))
                .containsExactly("All/All 63", "green/All 27", "green/L 18", "green/S 9", "red/All 36");
        assertThat(excel.table("SELECT {[Staff].Members, [Staff].[Ann].DataMember} ON 0 FROM [Sales]"))
                .containsExactly("All 63", "Ann 63", "Bob 18", "Bob 36", "Ann 9");
    }

    @Test
    void listsAndSearchesTheItemsOfAFilter() {
        assertThat(excel.table("""
                        WITH MEMBER [Measures].cChildren As 'AddCalculatedMembers([Store].currentmember.children).count'
                        Set FilteredMembers As 'Head(Filter(AddCalculatedMembers([Store].[City].Members),
                          InStr(1, [Store].CurrentMember.member_caption, "par")>0), 10001)'
                        Select {[Measures].cChildren} on 0,
                          Hierarchize(Generate(FilteredMembers, Ascendants([Store].currentmember)))
                          DIMENSION PROPERTIES PARENT_UNIQUE_NAME, MEMBER_TYPE ON 1 FROM [Sales]""")).containsExactly("All 2", "FR 2", "Paris 0");
    }

    @Test
    void filtersByItemsWithVisualTotals() {
        assertThat(pivot(COUNTRIES, """
                        (SELECT ({[Store].[CH].[Bern],[Store].[FR]}, {[Product].[Size].[S]}) ON COLUMNS
                         FROM (SELECT ({[Product].[Colour].[red]}) ON COLUMNS FROM [Sales]))""")).containsExactly("All 36", "CH 4", "FR 32");
        assertThat(excel.table("""
                        WITH SET [XL_Row_Dim_0] AS
                          'VisualTotals(Distinct(Hierarchize({Ascendants([Store].[CH].[Bern]), Descendants([Store].[CH].[Bern])})))'
                        SELECT NON EMPTY Hierarchize(Intersect(AddCalculatedMembers({DrilldownLevel({[Store].[All]})}),
                          [XL_Row_Dim_0])) ON COLUMNS FROM [Sales]""")).containsExactly("All 12", "CH 12");
    }

    @Test
    void filtersByLabelValueAndRank() {
        assertThat(cities("Filter([Store].[City].AllMembers, (Right([Store].CurrentMember.member_caption,2)=\"LE\"))"))
                .containsExactly("All 19", "CH 3", "Basle 3", "FR 16", "Lille 16");
        assertThat(cities("Filter([Store].[City].AllMembers, ([Store].CurrentMember.member_caption>=\"m\"))"))
                .containsExactly("All 32", "FR 32", "Paris 32");
        assertThat(cities("Filter(Hierarchize([Store].[City].AllMembers), ([Measures].[Units]<13))"))
                .containsExactly("All 15", "CH 15", "Basle 3", "Bern 12");
        assertThat(cities("""
                        Generate(Hierarchize([Store].[Country].Members) AS [XL_Filter_Set_0],
                          TopCount(Filter(Except(DrilldownLevel([XL_Filter_Set_0].Current AS [XL_Filter_HelperSet_0], , 0),
                            [XL_Filter_HelperSet_0]), Not IsEmpty([Measures].[Units])), 1, [Measures].[Units]))""")).containsExactly("All 44", "CH 12", "Bern 12", "FR 32", "Paris 32");
    }

    @Test
    void filtersByDate() {
        String day = "HIERARCHY_UNIQUE_NAME=[Date].[Sold On]";
        Reply hierarchy = excel.discover("MDSCHEMA_HIERARCHIES", day);
        assertThat(List.of("DIMENSION_TYPE", "HIERARCHY_ORIGIN"))
                .flatMap(hierarchy::texts)
                .containsExactly("1", "2");
        assertThat(excel.discover(
                                "MDSCHEMA_PROPERTIES",
                                day,
                                "PROPERTY_NAME=MEMBER_VALUE",
                                "PROPERTY_TYPE=5",
                                "PROPERTY_VISIBILITY=3")
                        .texts("DATA_TYPE"))
                .containsExactly("7");
        assertThat(pivot("[Store].[All]", """
                        (SELECT Filter([Date].[Sold On].Levels(1).AllMembers,
                          ([Date].[Sold On].CurrentMember.MemberValue >= CDate("2024-07-01"))) ON COLUMNS FROM [Sales])"""))
                .as("without the sale that has no date")
                .containsExactly("All 24");
        String between = """
                (SELECT Filter([Date].[Sold On].Levels(1).AllMembers,
                  ([Date].[Sold On].CurrentMember.MemberValue >= CDate("2024-06-30")
                   AND [Date].[Sold On].CurrentMember.MemberValue < CDate("2024-07-02"))) ON COLUMNS FROM [Sales])""";
        assertThat(pivot("DrilldownLevel({[Date].[Sold On].[All]})", between))
                .containsExactly("All 12", "2024-06-30 4", "2024-07-01 8");
        assertThat(pivot("[Date].[Date].[Quarter].Members", between)).containsExactly("2024-Q2 4", "2024-Q3 8");
    }

    @Test
    void fillsASlicerAndKeepsOnlyAnItem() {
        assertThat(excel.table("""
                        with set __XLSlice0 as {([Measures].[Units], [Product].[Size].[L])}
                        set __XLExistingMembers as NonEmpty([Store].[City].members, __XLSlice0)
                        member [Measures].__XLRelated as Intersect([Store].currentmember, __XLExistingMembers).Count
                        member [Measures].__XLPath as Generate(Ascendants([Store].currentmember), [Store].currentmember.name, "|")
                        select {[Measures].__XLPath, [Measures].__XLRelated} on 0,
                          SubSet(Union(__XLExistingMembers, Except([Store].[City].members, __XLExistingMembers)), 0, 3) on 1
                        from [Sales] cell properties value"""))
                .containsExactly("Basle Basle|CH|All 1", "Lille Lille|FR|All 1", "Bern Bern|CH|All 0");
        Reply counts = excel.execute("""
                with member measures.__XlChildCount as AddCalculatedMembers([Store].currentmember.children).count
                select {[Store].[CH]} on columns, {measures.__XlChildCount} on rows from cell properties value""");
        assertThat(counts.attributes("Value", "xsi:type")).endsWith("xsd:int");
        assertThat(counts.texts("Value")).endsWith("2");
    }

    @Test
    void answersTheCubeFunctions() {
        assertThat(excel.table("""
                        WITH MEMBER [Measures].[XL_SD0] AS 'strtomember("[store].[ch]").UniqueName'
                        MEMBER [Measures].[XL_SD1] AS 'strtomember("[store].[ch]").properties("caption")'
                        MEMBER [Measures].[XL_SD2] AS '{strtomember("[store].[ch]")}.item(0).item(0).level.UniqueName'
                        SELECT {[Measures].[XL_SD0],[Measures].[XL_SD1],[Measures].[XL_SD2]} ON 0 FROM [Sales]""")).containsExactly("XL_SD0 [Store].[CH]", "XL_SD1 CH", "XL_SD2 [Store].[Country]");
        assertThat(
                        excel.table(
                                "SELECT {([Measures].[Units],[Store].[CH]),([Measures].[Largest],[Store].[FR])} ON 0 FROM [Sales]"))
                .containsExactly("Units/CH 15", "Largest/FR 32");
    }

    @Test
    void keepsASetOfTheUser() {
        try (Client own = new Client(shop, PROPERTIES)) {
            own.execute(
                    "CREATE SESSION DYNAMIC SET [Sales].[Best] AS TopCount([Store].[City].Members, 1, [Measures].[Units]),"
                            + " CAPTION = 'The best', DISPLAY_FOLDER = 'Mine'");
            Reply sets = own.discover("MDSCHEMA_SETS");
            assertThat(List.of("SET_CAPTION", "SET_DISPLAY_FOLDER", "SET_EVALUATION_CONTEXT", "SCOPE"))
                    .flatMap(sets::texts)
                    .containsExactly("The best", "Mine", "2", "2");
            assertThat(own.table("SELECT [Best] ON 0 FROM [Sales] WHERE [Product].[Size].[L]"))
                    .containsExactly("Lille 16");
        }
    }

    @Test
    void showsDetails() {
        Reply details = excel.execute(
                "DRILLTHROUGH MAXROWS 1000 SELECT FROM [Sales] WHERE ((([Measures].[Units],[Product].[Colour].[green]),[Store].[CH]))");
        assertThat(details.texts("Units")).containsExactlyInAnyOrder("1", "2", "8");
        assertThat(details.texts("Amount")).contains("0.123456");
        assertThat(details.attributes("element", "type")).doesNotContain("xsd:decimal");
    }

    @Test
    void refreshes(@TempDir Path folder) {
        try (Shop growing = Grocer.open(folder);
                Client own = new Client(growing, PROPERTIES)) {
            LocalDateTime before = lastUpdate(own);
            growing.store().append("sale", List.of(row("2025-01-01", 1, 1, 1, 64, "1")));
            assertThat(own.execute("REFRESH CUBE [Sales]").root().hasChildNodes())
                    .isFalse();
            assertThat(lastUpdate(own)).isAfter(before);
            assertThat(own.table("SELECT [Date].[Date].[Year].Members ON 0 FROM [Sales]"))
                    .containsExactly("2024 31", "2025 64", "Unknown 32");
        }
    }

    @Test
    void answersTableau() {
        assertThat(excel.table("""
                        WITH MEMBER [Measures].[TEMP(count)(1)(0)] AS 'Count(AddCalculatedMembers([Store].CurrentMember.Siblings))',
                          SOLVE_ORDER = 65535
                        SET [Tableau Set 1] AS 'Except([Store].[Country].AllMembers, {[Store].[CH]})'
                        SELECT {[Measures].[TEMP(count)(1)(0)], [Measures].[Units]} ON COLUMNS,
                          NON EMPTY Generate([Tableau Set 1], AddCalculatedMembers(Descendants([Store].CurrentMember, [Store].[City], LEAVES)))
                          DIMENSION PROPERTIES [MEMBER_UNIQUE_NAME],[MEMBER_ORDINAL],[MEMBER_CAPTION] ON ROWS FROM [Sales]""")).containsExactly("Lille 2 16", "Paris 2 32");
    }

    private static LocalDateTime lastUpdate(Client client) {
        return LocalDateTime.parse(client.discover("MDSCHEMA_CUBES", "CUBE_NAME=Sales")
                .texts("LAST_DATA_UPDATE")
                .getFirst());
    }

    private static List<String> cities(String kept) {
        return pivot(CITIES, "(SELECT " + kept + " ON COLUMNS FROM [Sales] WHERE ([Measures].[Units]))");
    }

    private static List<String> pivot(String set, String from) {
        return excel.table(
                "SELECT NON EMPTY Hierarchize({" + set + "})"
                        + " DIMENSION PROPERTIES PARENT_UNIQUE_NAME,HIERARCHY_UNIQUE_NAME ON COLUMNS FROM " + from
                        + " WHERE ([Measures].[Units]) CELL PROPERTIES VALUE, FORMAT_STRING, LANGUAGE, BACK_COLOR, FORE_COLOR, FONT_FLAGS");
    }
}
