package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.operations.request.Request;

class PasswordTest extends WarehouseFixture {
    private static final String SECRET = "Tr0ub4dor";

    private final String url = "jdbc:hsqldb:mem:" + UUID.randomUUID();

    @BeforeEach
    void createDatabase() throws SQLException {
        execute("CREATE TABLE item (id INTEGER)", "INSERT INTO item VALUES (7)");
    }

    @AfterEach
    void findNoPasswordInTheStore() throws SQLException, IOException {
        execute("SHUTDOWN");
        try (Stream<Path> files = Files.list(warehouse.store().folder())) {
            List<Path> catalog = files.filter(Files::isRegularFile).toList();
            assertThat(catalog).isNotEmpty();
            warehouse.close();
            for (Path file : catalog.stream().filter(Files::exists).toList()) {
                assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain(SECRET);
            }
        }
        warehouse = new Warehouse(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{url: 'URL', user: ETL, password: SECRET}",
                "{url: 'URL;user=ETL;password=SECRET'}",
                "{url: 'URL', user: ETL, password: '${ERP_PASSWORD}'}",
                "{url: 'URL;user=ETL;password=${ERP_PASSWORD}'}",
                "\n    password: >-\n      SECRET\n    user: ETL\n    url: URL",
                "{url: 'URL', user: ETL, password: &same \"SECRET\"}\n  other: {url: '😀', password: *same}"
            })
    void aPasswordIsUsedAndNotStored(String settings) {
        warehouse.deploy(model(settings));
        warehouse.restartWith("ERP_PASSWORD", SECRET);
        warehouse.process();
        assertThat(warehouse.ask("SELECT id FROM item")).containsExactly("7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{url: 'URL', user: SECRETx, password: SECRETx}",
                "{url: 'jdbc:unknown://etl:SECRET@db/erp'}",
                "{url: 'jdbc:unknown:erp;PWD={a;SECRET}'}",
                "{url: 'jdbc:postgresql://a/b/c?password=SECRET&user=etl'}"
            })
    void aFailureToConnectDoesNotShowIt(String settings) {
        warehouse.deploy(model(settings.replace("user: SECRETx", "user: '${WHO}'")));
        warehouse.restartWith("WHO", SECRET + "x");
        assertThat(warehouse.refusal(Request.Process.of(), 1)).contains("erp").doesNotContain(SECRET);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,SECRET", "*SECRET", "[SECRET]", "&SECRET", "@SECRET"})
    void aPasswordThatNeedsQuotesIsRefusedWithoutBeingShown(String password) {
        Request deploy = warehouse.deployment(model("{url: 'URL', user: ETL, password: " + password + " }"));
        assertThat(warehouse.refusal(deploy, 2)).contains("line 3").doesNotContain(SECRET);
    }

    @Test
    void aWithheldPasswordIsNotSentToAnotherAddress() {
        String model = model("{url: 'URL', user: ETL, password: SECRET}");
        warehouse.deploy(model);
        warehouse.write("model.yaml", model.replace(url, url + "2"));
        assertThat(warehouse.refusal(Request.Process.of(), 2)).contains("same address", "${NAME}");
        assertThat(warehouse.refusal(new Request.Deploy(folder.resolve("gone.yaml"), model, false, false), 2))
                .contains("gone.yaml");
    }

    @Test
    void aVariableThatIsNotSetIsNamed() {
        warehouse.deploy(model("{url: 'URL', user: ETL, password: '${ERP_PASSWORD}'}"));
        assertThat(warehouse.refusal(Request.Process.of(), 2)).contains("ERP_PASSWORD");
    }

    private String model(String source) {
        return "name: Shop\nsources:\n  erp: " + source.replace("URL", url).replace("SECRET", SECRET)
                + "\ntables:\n  item: {columns: {id: integer}, from: {source: erp}}\n";
    }

    private void execute(String... statements) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, "ETL", SECRET);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
