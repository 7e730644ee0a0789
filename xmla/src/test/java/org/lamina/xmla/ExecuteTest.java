package org.lamina.xmla;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecuteTest {
    private static final String GRID = "SELECT {[Measures].[Amount], [Measures].[Sales]} ON 0,"
            + " {[Product].[Drink], [Product].[Drink].[Tea], [Product].[Drink].[Coffee], [Product].[Food].[Bread]} ON 1 FROM Sales";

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
    void refusesARequestInGzipByName() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(Shop.envelope("", Shop.executing(GRID, "")).getBytes(UTF_8));
        }
        assertThat(shop.send(packed.toByteArray()).fault()).contains("gzip");
    }

    @Test
    void holdsCellPropertiesToTheirTypes() {
        String query = "WITH MEMBER Measures.x AS 1, %s SELECT Measures.x ON 0 FROM Sales"
                + " CELL PROPERTIES VALUE, FORE_COLOR, BACK_COLOR, FONT_SIZE, FONT_FLAGS";
        assertThat(shop.execute(query.formatted("FORE_COLOR = \"255\", BACK_COLOR = 4294967295, FONT_FLAGS = 4 / 2"))
                        .records("Cell"))
                .containsExactly("1|255|4294967295|2");
        for (String style :
                List.of("FORE_COLOR = \"red\"", "BACK_COLOR = -1", "FONT_FLAGS = 1.5", "FONT_SIZE = 65536")) {
            Reply reply = shop.execute(query.formatted(style));
            assertThat(reply.texts("Description"))
                    .singleElement()
                    .asString()
                    .startsWith(style.substring(0, style.indexOf(' ')) + " must be a whole number");
            assertThat(Reply.within(reply.all("Cell").getFirst(), "*"))
                    .map(part -> part.getLocalName())
                    .containsExactly("Value", "Error", "ErrorCode", "Description");
        }
    }

    @Test
    void declaresAColumnByTheNameThatItsElementsHave() {
        Reply reply = shop.call(
                "",
                Shop.executing(
                        "WITH MEMBER Measures.[size_xl] AS 1 MEMBER Measures.[a_x0001_b] AS 2"
                                + " SELECT {Measures.[size_xl], Measures.[a_x0001_b]} ON 0 FROM Sales",
                        "<Format>Tabular</Format>"));
        assertThat(reply.records("row")).containsExactly("1|2");
        assertThat(reply.attributes("element", "name"))
                .containsAll(Reply.within(reply.all("row").getFirst(), "*").stream()
                        .map(column -> column.getLocalName())
                        .toList());
    }

    @Test
    void writesAxesAndTheCellsThatHaveValues() {
        Reply reply = shop.execute(GRID + " WHERE [Buyer].[Ann] CELL PROPERTIES VALUE, FORMATTED_VALUE");
        assertThat(reply.attributes("Axis", "name")).containsExactly("Axis0", "Axis1", "SlicerAxis");
        assertThat(reply.records("Member"))
                .containsSubsequence(
                        "[Product].[Drink]|Drink|[Product].[Category]|1|" + (0x10000 + 2),
                        "[Product].[Drink].[Tea]|Tea|[Product].[Product]|2|0",
                        "[Product].[Drink].[Coffee]|Coffee|[Product].[Product]|2|" + 0x20000,
                        "[Buyer].[Ann]|Ann|[Buyer].[Buyer]|1|0");
        assertThat(reply.attributes("Cell", "CellOrdinal")).containsExactly("0", "1", "2", "3", "4", "5");
        assertThat(reply.records("Cell")).startsWith("1030.75|1,030.75", "2|2", "1000.50|1,000.50");
        assertThat(reply.attributes("Value", "xsi:type")).startsWith("", "xsd:double", "xsd:int");
    }

    @Test
    void writesMemberPropertiesAsDeclared() {
        Reply reply = shop.execute(
                "SELECT {[Product].[All], [Product].[Drink].[Tea]}"
                        + " DIMENSION PROPERTIES MEMBER_CAPTION, PARENT_UNIQUE_NAME, [Product].[Product].[Colour] ON 0 FROM Sales");
        assertThat(reply.attributes("Colour", "name")).containsExactly("[Product].[Product].[Colour]", "");
        assertThat(reply.records("Member"))
                .containsExactly(
                        "[Product].[All]|All|[Product].[(All)]|0|2",
                        "[Product].[Drink].[Tea]|Tea|[Product].[Product]|2|0|[Product].[Drink]|green");
    }

    @Test
    void sendsARangeOfCells() {
        Reply reply = shop.call("", Shop.executing(GRID, "<BeginRange>2</BeginRange><EndRange>3</EndRange>"));
        assertThat(reply.attributes("Cell", "CellOrdinal")).containsExactly("2", "3");
    }

    @Test
    void flattensToRows() {
        Reply reply = shop.call("", Shop.executing(GRID, "<Format>Tabular</Format>"));
        assertThat(reply.attributes("element", "sql:field"))
                .endsWith(
                        "[Product].[Category].[MEMBER_CAPTION]",
                        "[Product].[Product].[MEMBER_CAPTION]",
                        "[Measures].[Amount]",
                        "[Measures].[Sales]");
        assertThat(reply.records("row"))
                .containsExactly("Drink|1032.75|3", "Drink|Tea|1002.50|2", "Drink|Coffee|30.25|1", "Food|Bread");
    }

    @Test
    void marksAFailedCellAndRefusesToFlattenIt() {
        String mdx =
                "WITH MEMBER [Measures].[Bad] AS CInt(\"x\") SELECT {[Measures].[Bad], [Measures].[Sales]} ON 0 FROM Sales";
        Reply reply = shop.execute(mdx);
        assertThat(reply.texts("Description")).hasSize(1);
        assertThat(reply.texts("Value")).endsWith("4");
        assertThat(shop.call("", Shop.executing(mdx, "<Format>Tabular</Format>"))
                        .fault())
                .isEqualTo(reply.texts("Description").get(0));
    }

    @Test
    void drillsThroughToTheFacts() {
        Reply reply = shop.execute(
                "DRILLTHROUGH SELECT FROM Sales WHERE [Product].[Drink].[Tea] RETURN [Buyer].[Buyer], [Measures].[Amount]");
        assertThat(reply.records("row")).containsExactlyInAnyOrder("Ann|1000.50", "Bob|2.00");
    }

    @Test
    void bindsParameters() {
        String call = Shop.executing(
                        "WITH MEMBER [Measures].[X] AS [Measures].[Sales] * @times SELECT [Measures].[X] ON 0 FROM Sales WHERE StrToMember(@who)",
                        "")
                .replace("</Execute>", """
                        <Parameters><Parameter><Name>times</Name><Value xsi:type="xsd:int">10</Value></Parameter>
                        <Parameter><Name>who</Name><Value>[Buyer].[Bob]</Value></Parameter></Parameters></Execute>""");
        assertThat(shop.call("", call).texts("Value")).endsWith("20");
        assertThat(shop.call("", call.replace(">10<", ">ten<")).fault()).contains("times", "'ten'");
    }

    @Test
    void answersWithTheRightsOfARole() {
        String total = "SELECT FROM Sales";
        assertThat(shop.execute(total).texts("Value")).endsWith("1039.75");
        assertThat(shop.call("", Shop.executing(total, "<Roles>Barista</Roles>"))
                        .texts("Value"))
                .endsWith("1032.75");
        assertThat(shop.call("", Shop.executing(total, "<Roles>Baristas</Roles>"))
                        .fault())
                .contains("Baristas");
        assertThat(shop.call("", Shop.executing(total, "<EffectiveUserName>ann</EffectiveUserName>"))
                        .fault())
                .contains("EffectiveUserName");
    }

    @Test
    void turnsMistakesIntoFaults() {
        Reply reply = shop.execute("SELECT [Measures].[Amont] ON 0 FROM Sales");
        assertThat(reply.fault()).contains("Line 1", "Amount");
        assertThat(reply.attributes("Error", "ErrorCode")).containsExactly("3238658121");
        assertThat(shop.call("", Shop.executing(GRID, "<AxisFormat>ClusterFormat</AxisFormat>"))
                        .fault())
                .contains("ClusterFormat");
        assertThat(shop.call("", "<Execute><Command><Process/></Command></Execute>")
                        .fault())
                .contains("Process");
    }

    @Test
    void refusesWhatIsNotAPlainSoapRequest() {
        String good = Shop.envelope("", Shop.executing("SELECT FROM Sales", ""));
        assertThat(shop.send(("\uFEFF" + good).getBytes(UTF_8)).texts("Cell")).hasSize(1);
        assertThat(shop.send(good.getBytes(StandardCharsets.UTF_16)).texts("Cell"))
                .hasSize(1);
        assertThat(shop.send(new byte[0]).fault()).contains("XML");
        assertThat(shop.send(good.substring(0, 300).getBytes(UTF_8)).fault()).contains("XML");
        assertThat(shop.send(("<!DOCTYPE a [<!ENTITY b 'c'>]>" + good).getBytes(UTF_8))
                        .fault())
                .contains("DOCTYPE");
        assertThat(shop.send("<a>".repeat(10_000).getBytes(UTF_8)).fault()).contains("XML");
        assertThat(shop.send("<a/>".getBytes(UTF_8)).fault()).contains("Envelope");
    }
}
