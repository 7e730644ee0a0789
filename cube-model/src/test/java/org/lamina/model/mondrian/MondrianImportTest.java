package org.lamina.model.mondrian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.model.Model;
import org.lamina.model.cube.Bridge;
import org.lamina.model.cube.CalculatedMember;
import org.lamina.model.cube.CombinedCube;
import org.lamina.model.cube.Dimension;
import org.lamina.model.cube.Hierarchy;
import org.lamina.model.cube.Measure;
import org.lamina.model.cube.NamedSet;
import org.lamina.model.cube.Presentation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.ExpressionCompiler;
import org.lamina.model.role.CubeGrant;
import org.lamina.model.role.HierarchyGrant;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Reference;
import org.lamina.model.table.Table;
import org.lamina.model.type.DataType;
import org.lamina.model.yaml.ModelReader;

class MondrianImportTest {
    /** Takes nothing as ours, so the database computes every expression. */
    private static final ExpressionCompiler NO_SQL = (sql, table, tables) -> {
        throw new LaminaException(ErrorCode.INVALID_QUERY, "Cannot compile " + sql);
    };

    private static final String MEASURE = "<Measure name='Amount' column='AMOUNT' aggregator='sum'/>";
    private static final String SHOP_DIMENSION = """
            <Dimension name='Shop' foreignKey='SHOP_ID'><Hierarchy hasAll='true' primaryKey='ID'><Table name='SHOP'/>
              <Level name='Country' column='COUNTRY'/><Level name='Shop' column='NAME'/></Hierarchy></Dimension>
            """;

    @TempDir
    Path folder;

    private Connection database;
    private List<String> notes;

    @BeforeEach
    void createDatabase() throws SQLException {
        database = DriverManager.getConnection("jdbc:hsqldb:mem:" + UUID.randomUUID() + ";shutdown=true");
        try (Statement statement = database.createStatement()) {
            statement.execute("""
                    CREATE TABLE region (id INT, name VARCHAR(9));
                    CREATE TABLE shop (id INT, region_id INT, country VARCHAR(9), name VARCHAR(9), photo BLOB);
                    CREATE TABLE days (id INT, the_date DATE, month_id INT);
                    CREATE TABLE sale (shop_id INT, day_id INT, month_id INT, kind INT, amount DECIMAL(9,2), units INT)
                    """);
            statement.execute("""
                    INSERT INTO shop VALUES (1, 1, 'CH', 'a', NULL), (2, 1, 'CH', 'b', NULL);
                    INSERT INTO days VALUES (1, DATE '2024-01-01', 1), (2, DATE '2024-01-02', 1);
                    INSERT INTO sale VALUES (1, 1, 1, 1, 2.50, 7), (2, 2, 1, 2, 4.00, 2)
                    """);
        }
    }

    @AfterEach
    void close() throws SQLException {
        database.close();
    }

    @Test
    void turnsJoinsIntoReferencesAndPartitionsByTime() throws IOException {
        Model model = imported(cube("""
                <Dimension name='Shop' foreignKey='SHOP_ID'><Hierarchy hasAll='true' primaryKey='ID' primaryKeyTable='SHOP'
                    allLevelName='Top' allMemberCaption='Everywhere'>
                  <Join leftKey='ID' rightKey='REGION_ID'><Table name='REGION' alias='r'/><Table name='SHOP'/></Join>
                  <Level name='Region' table='r' column='NAME'/><Level name='Shop' table='SHOP' column='NAME'/></Hierarchy></Dimension>
                <Dimension name='Time' type='TimeDimension' foreignKey='DAY_ID'><Hierarchy hasAll='false' primaryKey='ID' defaultMember='[Time].[1]'>
                  <Table name='DAYS'/><Level name='Month' column='MONTH_ID' levelType='TimeMonths'/></Hierarchy></Dimension>
                """ + MEASURE));
        Table sale = model.tables().get("SALE");
        assertThat(sale.partition()).contains(ColumnPath.of("DAY_ID", "THE_DATE"));
        assertThat(sale.column("AMOUNT").type()).isEqualTo(DataType.decimal(9, 2));
        Hierarchy shops = model.cubes().get(0).dimensions().get(0).hierarchies().get(0);
        assertThat(shops.levels()).map(level -> level.key().toString()).containsExactly("REGION_ID.NAME", "NAME");
        assertThat(shops.allMember()).contains("All Shops");
        assertThat(shops.allLabels()).isEqualTo(new Hierarchy.AllLabels("Top", Optional.of("Everywhere")));
        Hierarchy time = model.cubes().get(0).dimensions().get(1).hierarchies().get(0);
        assertThat(time.allMember()).isEmpty();
        assertThat(time.defaultMember()).containsExactly("1");
        assertThat(notes).singleElement().asString().contains("column PHOTO of type BLOB is not carried over");
    }

    @Test
    void readsViewsInlineTablesAndExpressionsFromTheDatabase() throws IOException, SQLException {
        Model model = imported("""
                <Cube name='Sales'><Table name='SALE' alias='s'><SQL>"s".units &gt; 2</SQL></Table>
                  <Dimension name='Kind' foreignKey='KIND'><Hierarchy hasAll='true' primaryKey='id'><InlineTable alias='kinds'>
                    <ColumnDefs><ColumnDef name='id' type='Numeric'/><ColumnDef name='label' type='String'/></ColumnDefs>
                    <Rows><Row><Value column='id'>1</Value><Value column='label'>it's</Value></Row>
                      <Row><Value column='id'>2</Value><Value column='label'>longer one</Value></Row><Row><Value column='id'>3</Value></Row></Rows>
                    </InlineTable><Level name='Kind' column='label'/></Hierarchy></Dimension>
                  <Dimension name='Shop' foreignKey='KIND'><Hierarchy hasAll='true' primaryKey='ID'>
                    <View alias='shops'><SQL dialect='generic'>nonsense</SQL><SQL dialect='hsqldb'>SELECT id, name FROM shop</SQL></View>
                    <Level name='Shop' column='NAME'/></Hierarchy></Dimension>
                  <Measure name='Pairs' aggregator='sum'><MeasureExpression><SQL>"s".units / 2</SQL></MeasureExpression></Measure>
                </Cube>
                """);
        assertThat(notes).isEmpty();
        assertThat(values(model, "kinds", "label")).containsExactly("it's", "longer one", null);
        assertThat(values(model, "shops", "NAME")).containsExactly("a", "b");
        assertThat(values(model, "s", "pairs")).as("the database truncates").containsExactly("3");
        assertThat(model.tables().get("s").references()).map(Reference::column).containsExactly("KIND", "kind_shops");
    }

    @Test
    void joinsAtACoarserLevelThroughABridge() throws IOException {
        Model model = imported("""
                <Dimension name='Time'><Hierarchy hasAll='true' primaryKey='ID'><Table name='DAYS'/>
                  <Level name='Month' column='MONTH_ID'/><Level name='Day' column='THE_DATE'/></Hierarchy></Dimension>
                """
                + cube("<DimensionUsage name='Period' source='Time' level='Month' foreignKey='MONTH_ID'/>" + MEASURE));
        Dimension period = model.cubes().get(0).dimensions().get(0);
        assertThat(period.bridge()).map(Bridge::table).contains("DAYS");
        assertThat(period.hierarchies().get(0).levelNames()).containsExactly("Month");
    }

    @Test
    void listsWhatItLeavesOut() throws IOException {
        Model model = imported(
                cube("""
                <Dimension name='Lost' foreignKey='KIND'><Hierarchy hasAll='true'><Table name='NOWHERE'/></Hierarchy></Dimension>
                <Measure name='Amount' column='AMOUNT' aggregator='sum' formatter='com.example.Money'/>
                <Measure name='Middle' column='AMOUNT' aggregator='median'/>
                """) + "\n<UserDefinedFunction name='Plus'><Script>return 1</Script></UserDefinedFunction>");
        assertThat(model.cubes().get(0).measures()).map(Measure::name).containsExactly("Amount", "Fact Count");
        assertThat(notes)
                .satisfiesExactly(
                        note -> assertThat(note)
                                .startsWith(
                                        "schema.xml, line 1, Dimension 'Lost': left out, because the database refuses"),
                        note -> assertThat(note)
                                .endsWith(
                                        "line 2, Measure 'Amount': formatter=\"com.example.Money\" is not carried over."),
                        note -> assertThat(note)
                                .endsWith("line 3, Measure 'Middle': left out, because there is no aggregator median."),
                        note -> assertThat(note).endsWith("line 5, UserDefinedFunction 'Plus': not carried over."));
    }

    @Test
    void combinesCubesWithTheirFormulas() throws IOException {
        Model model = imported(cube(SHOP_DIMENSION + MEASURE + """
                <CalculatedMember name='Twice' dimension='Measures' formula='[Measures].[Amount] * 2'>
                  <CalculatedMemberProperty name='SOLVE_ORDER' value='5'/><CalculatedMemberProperty name='FORMAT_STRING' expression='"0"'/></CalculatedMember>
                <CalculatedMember name='Both' hierarchy='[Shop]' parent='[Shop].[CH]' formula='1'/>
                """) + """
                <VirtualCube name='Both'><CubeUsages><CubeUsage cubeName='Sales' ignoreUnrelatedDimensions='true'/></CubeUsages>
                  <VirtualCubeDimension name='Shop'/><VirtualCubeMeasure cubeName='Sales' name='[Measures].[Twice]'/></VirtualCube>
                <NamedSet name='Shops' formula='[Shop].Members'/>
                """);
        assertThat(model.cubes().get(0).calculations().members())
                .map(CalculatedMember::name)
                .containsExactly("[Shop].[CH].[Both]");
        CombinedCube both = (CombinedCube) model.allCubes().get(1);
        assertThat(both.lenientParts()).containsExactly("Sales");
        assertThat(both.calculations().sets()).map(NamedSet::name).containsExactly("Shops");
        assertThat(both.measures())
                .containsExactly(new Measure.Calculated(
                        "Twice",
                        "[Measures].[Amount] * 2",
                        Optional.empty(),
                        5,
                        Map.of("FORMAT_STRING", "\"0\""),
                        Presentation.PLAIN));
    }

    @Test
    void neverGrantsARoleMoreThanItHad() throws IOException {
        String role =
                "<Role name='%s'><SchemaGrant access='%s'><CubeGrant cube='Sales' access='%s'>%s</CubeGrant></SchemaGrant></Role>";
        String limit =
                "<HierarchyGrant hierarchy='[Shop]' access='custom' %s><MemberGrant member='%s' access='%s'/></HierarchyGrant>";
        Model model = imported(cube(SHOP_DIMENSION + MEASURE)
                + role.formatted(
                        "Swiss", "none", "all", limit.formatted("topLevel='[Shop].[Country]'", "[Shop].[CH]", "all"))
                + role.formatted(
                        "Denied", "none", "all", limit.formatted("rollupPolicy='partial'", "[Shop].[CH].[a]", "none"))
                + role.formatted("Custom", "none", "custom", "")
                + role.formatted("Keyed", "all", "all", limit.formatted("", "[Shop].&amp;[1]", "all")));
        List<List<HierarchyGrant>> limits = model.roles().stream()
                .flatMap(each -> each.cubes().stream())
                .map(CubeGrant::hierarchies)
                .toList();
        assertThat(limits).as("the last role gets no cube").hasSize(3);
        assertThat(limits.get(0))
                .containsExactly(new HierarchyGrant(
                        "Shop",
                        "Shop",
                        false,
                        0,
                        1,
                        List.of(new HierarchyGrant.Rule(true, List.of("CH"))),
                        HierarchyGrant.Totals.FULL));
        assertThat(limits.get(1).get(0).totals()).isEqualTo(HierarchyGrant.Totals.VISIBLE);
        assertThat(limits.get(1).get(0).rules()).contains(new HierarchyGrant.Rule(false, List.of()));
        assertThat(limits.get(2).get(0).hidden()).isTrue();
        assertThat(String.join("\n", notes)).contains("is not a path of names");
    }

    @Test
    void joinsTheGrantsOfAUnion() throws IOException {
        String role = "<Role name='%s'><SchemaGrant access='none'><CubeGrant cube='Sales' access='all'>"
                + "<HierarchyGrant hierarchy='[Shop]' access='custom' %s>%s</HierarchyGrant></CubeGrant></SchemaGrant></Role>";
        String member = "<MemberGrant member='[Shop].%s' access='%s'/>";
        String union = "<Role name='%s'><Union><RoleUsage roleName='%s'/><RoleUsage roleName='%s'/></Union></Role>";
        Model model = imported(cube(SHOP_DIMENSION + MEASURE)
                + role.formatted(
                        "Swiss",
                        "rollupPolicy='hidden'",
                        member.formatted("[CH]", "all")
                                + member.formatted("[CH].[a]", "none")
                                + member.formatted("[CH].[b]", "none"))
                + role.formatted(
                        "Few",
                        "rollupPolicy='partial'",
                        member.formatted("[All Shops].[CH].[b]", "all") + member.formatted("[DE]", "all"))
                + role.formatted("Coarse", "bottomLevel='[Shop].[Country]'", "")
                + role.formatted("Fine", "topLevel='[Shop].[Shop]'", "")
                + union.formatted("Either", "Swiss", "Few")
                + union.formatted("Nested", "Either", "Coarse")
                + union.formatted("Apart", "Coarse", "Fine"));

        assertThat(model.roles().get(4).cubes().get(0).hierarchies())
                .containsExactly(new HierarchyGrant(
                        "Shop",
                        "Shop",
                        false,
                        -1,
                        1,
                        List.of(
                                new HierarchyGrant.Rule(true, List.of("CH")),
                                new HierarchyGrant.Rule(true, List.of("DE")),
                                new HierarchyGrant.Rule(false, List.of("CH", "a"))),
                        HierarchyGrant.Totals.VISIBLE));
        assertThat(model.roles().get(5).cubes().get(0).hierarchies())
                .containsExactly(new HierarchyGrant(
                        "Shop",
                        "Shop",
                        false,
                        -1,
                        0,
                        List.of(new HierarchyGrant.Rule(true, List.of())),
                        HierarchyGrant.Totals.FULL));
        assertThat(model.roles().get(6).cubes()).isEmpty();
        assertThat(notes).anyMatch(note -> note.endsWith("its roles have no level of Shop in common."));
    }

    @Test
    void refusesWhatIsNoSchema() throws IOException {
        assertThatThrownBy(() -> imported("<Cube>")).hasMessageContaining("is not valid XML");
        assertThatThrownBy(() -> imported("<PhysicalSchema/>")).hasMessageContaining("is not a Mondrian 3 schema");
        assertThatThrownBy(() -> imported("<Cube name='A'><Table name='NOWHERE'/></Cube>"))
                .hasMessageContainingAll("No cube", "NOWHERE");
        Path other = Files.writeString(folder.resolve("other.xml"), cube(MEASURE));
        Path file = Files.writeString(
                folder.resolve("entity.xml"),
                "<!DOCTYPE Schema [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><Schema name='A'>&e;</Schema>");
        assertThatThrownBy(() -> MondrianImport.run(file, database, "jdbc:any", NO_SQL))
                .hasMessageContaining("other.xml");
    }

    private static String cube(String content) {
        return "<Cube name='Sales'><Table name='SALE'/>" + content + "</Cube>";
    }

    private Model imported(String content) throws IOException {
        Path file = Files.writeString(
                folder.resolve("schema.xml"),
                "<!DOCTYPE Schema SYSTEM 'mondrian.dtd'><Schema name='Shop'>" + content + "</Schema>");
        MondrianImport.Result result = MondrianImport.run(file, database, "jdbc:any", NO_SQL);
        notes = result.notes();
        return ModelReader.read(file, result.yaml(), NO_SQL).model();
    }

    /** What the query of a table's source gives for a column. */
    private List<String> values(Model model, String table, String column) throws SQLException {
        Feed.FromJdbc feed = (Feed.FromJdbc) model.tables().get(table).feed().orElseThrow();
        List<String> values = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet rows = statement.executeQuery(feed.relation().text())) {
            while (rows.next()) {
                values.add(rows.getString(column));
            }
        }
        return values;
    }
}
