package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;

class VerifyStoreTest extends WarehouseFixture {
    private static final Request VERIFY = new Request.Verify(List.of(), false, false, false);
    private static final Request REPAIR = new Request.Verify(List.of(), false, true, false);

    @BeforeEach
    void loadShop() {
        warehouse.deploy(Shop.model("", ""));
        warehouse.load("product", "id,brand\n1,A\n");
        warehouse.load("sale", csv(1, "01-05", 10, 20));
    }

    @Test
    void aChangeAnywhereInAnyFileIsFound() throws IOException {
        assertThat(text(warehouse.run(VERIFY))).isEqualTo("Checked 2 tables: no differences.");
        for (FileEntry entry :
                warehouse.latest(snapshot -> snapshot.table("sale").files())) {
            Path file = warehouse.file(entry.id());
            byte[] intact = Files.readAllBytes(file);
            for (int position = 0; position < intact.length; position += 29) {
                byte[] altered = intact.clone();
                altered[position] ^= 1;
                Files.write(file, altered);
                RunResult result = warehouse.run(VERIFY);
                assertThat(result.exitStatus())
                        .as("byte %s of %s", position, entry)
                        .isEqualTo(4);
                assertThat(text(result)).contains(file.getFileName().toString());
            }
            Files.write(file, intact);
        }
        assertThat(warehouse.run(VERIFY).exitStatus()).isZero();
    }

    @Test
    void aDamagedAggregateIsBuiltAgain() throws IOException {
        Segment aggregate = warehouse.latest(snapshot -> snapshot.table("sale")
                .aggregates(snapshot.table("sale").segments().get(0))
                .get(0));
        Files.write(warehouse.file(aggregate.id()), new byte[10]);
        warehouse.restart();
        assertThat(warehouse.run(REPAIR).exitStatus()).isZero();
        assertThat(warehouse.ask("SELECT aggregates FROM partitions WHERE table_name = 'sale'"))
                .containsExactly("1");
        warehouse.assertMonths("1 30");
    }

    @Test
    void anAggregateThatDiffersFromItsFactsIsFoundAndBuiltAgain() throws SQLException {
        warehouse.load("sale", csv(3, "01-06", 40));
        try (Connection catalog = DriverManager.getConnection(
                        "jdbc:sqlite:" + warehouse.store().folder().resolve("catalog.db"));
                Statement statement = catalog.createStatement()) {
            List<String> segments = warehouse.segments("2024-01");
            statement.execute(
                    "UPDATE data_file SET segment_id = CASE segment_id WHEN '%1$s' THEN '%2$s' ELSE '%1$s' END WHERE role = 'aggregate'"
                            .formatted(segments.get(0), segments.get(1)));
        }
        warehouse.restart();
        assertThat(text(warehouse.run(VERIFY))).contains("differs from its facts", "2 differences");
        assertThat(warehouse.run(REPAIR).exitStatus()).isZero();
        assertThat(warehouse.run(VERIFY).exitStatus()).isZero();
    }

    @Test
    void damagedRowsWithoutASourceRemainADifference() throws IOException {
        Files.delete(warehouse.file(warehouse.segments("2024-01").get(0)));
        RunResult result = warehouse.run(REPAIR);
        assertThat(result.exitStatus()).isEqualTo(4);
        assertThat(text(result)).contains("cannot be repaired", "0 repaired");
    }
}
