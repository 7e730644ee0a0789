package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.operations.request.Request;

/**
 * Opens what the first format version wrote. These files are never written again: a later format adds a folder beside
 * them. January is archived, with a row held and one withdrawn; February is merged, and March is an increment.
 */
class FirstFormatTest {
    private static final Path FIXTURES = Path.of("src/test/resources/format-1");
    private static final List<String> SALES = List.of(
            "1 2024-01-15 1 11.50 2024-01-15 10:00:00.000001 Zoë true 0.5",
            "2 2024-01-16 2 1.00 null  false null",
            "3 2024-02-15 1 20.00 null null null null",
            "4 2024-02-16 9 -4.25 2024-02-16 23:59:59 a,b true -1.5",
            "5 2024-03-01 2 7.00 null x false 2.5");

    @TempDir
    Path folder;

    @Test
    void aStoreOpensWhole() throws IOException {
        for (Path file : WarehouseFixture.filesIn(FIXTURES.resolve("data"))) {
            Path copy = folder.resolve(FIXTURES.relativize(file));
            MoreFiles.createParentDirectories(copy);
            Files.copy(file, copy);
        }
        try (Warehouse warehouse = new Warehouse(folder)) {
            requireWhole(warehouse);
        }
    }

    @Test
    void aChainOfBackupsRestoresWhole() {
        try (Warehouse warehouse = new Warehouse(folder)) {
            warehouse.run(new Request.Restore(FIXTURES.resolve("backups"), Optional.empty(), false));
            requireWhole(warehouse);
        }
    }

    private static void requireWhole(Warehouse warehouse) {
        assertThat(warehouse
                        .attempt(new Request.Verify(List.of(), false, false, false))
                        .exitStatus())
                .isZero();
        assertThat(warehouse.askMdxOfAggregates("[Date].[Month].Members")).containsExactly("11.50", "15.75", "7.00");
        assertThat(warehouse.ask("SELECT operation FROM runs")).contains("deploy", "process", "archive");
        assertThat(warehouse.refusal(warehouse.loading("sale", "other rows", null, "march"), 1))
                .contains("was loaded before");

        warehouse.run(new Request.Unarchive(
                "sale", Optional.of(YearMonth.of(2024, 1)), Optional.of(FIXTURES.resolve("cold"))));
        assertThat(warehouse.ask("SELECT * FROM sale ORDER BY id")).isEqualTo(SALES);
        assertThat(warehouse.askAs("acme", "SELECT sum(\"Amount\") FROM Sales")).containsExactly("31.50");
        warehouse.load("sale", "id,sold_on,product_id,amount,changed_at,note,paid,weight\n3,2024-02-15,1,21,,,,\n");
        warehouse.assertMonths("1 12.50", "2 16.75", "3 7.00");
    }
}
