package org.lamina.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.server.Shop;

class ImportTest {
    private static final String URL = "jdbc:hsqldb:mem:import-test";
    private static final String SCHEMA = """
            <Schema name="Shop">
              <Cube name="Sales">
                <Table name="SALE"/>
                <Dimension name="Brand"><Hierarchy hasAll="true"><Level name="Brand" column="BRAND"/></Hierarchy></Dimension>
                <Measure name="Amount" column="AMOUNT" aggregator="sum"/>
              </Cube>
              <UserDefinedFunction name="Bonus" className="com.example.Bonus"/>
            </Schema>""";

    @TempDir
    Path folder;

    @Test
    void printsAModelThatAnswersAndListsWhatItLeavesOut() throws SQLException {
        Shop shop = new Shop(folder);
        try (Connection source = DriverManager.getConnection(URL);
                Statement statement = source.createStatement()) {
            statement.execute("CREATE TABLE sale (brand VARCHAR(9), amount INT)");
            statement.execute("INSERT INTO sale VALUES ('A', 1), ('B', 2), ('A', 4)");
            Shop.Ended imported = shop.run("import", "mondrian", shop.write("shop.xml", SCHEMA), "--jdbc", URL);
            assertThat(imported.err()).contains("Bonus");
            shop.run("deploy", shop.write("model.yaml", imported.ok())).ok();
            shop.run("process").ok();
            statement.execute("SHUTDOWN");
        }
        assertThat(shop.run("mdx", "SELECT Measures.Amount ON 0, Brand.Children ON 1 FROM Sales", "--format", "csv")
                        .ok())
                .isEqualTo("Brand,Amount\nA,5\nB,2\n");
    }

    @Test
    void aUrlThatNoDriverTakesIsShownWithoutItsPassword() {
        Shop shop = new Shop(folder);
        assertThat(shop.run("import", "mondrian", "shop.xml", "--jdbc", "jdbc:none:shop;password=sesame")
                        .failedWith(1))
                .contains("jdbc:none:shop")
                .doesNotContain("sesame");
    }
}
