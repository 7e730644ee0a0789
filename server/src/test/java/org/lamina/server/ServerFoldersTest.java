package org.lamina.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.clients.api.CollectedRows;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Operation;
import org.lamina.server.service.QuerySettings;

/** A server reads and writes backups, archives, exports and loaded files only in the folders that it was given. */
class ServerFoldersTest {
    @TempDir
    Path folder;

    private Path allowed;
    private Path outside;
    private Shop shop;
    private LaminaServer server;
    private Lamina client;

    @BeforeEach
    void serve() throws IOException {
        allowed = Files.createDirectory(folder.resolve("allowed"));
        outside = Files.createDirectory(folder.resolve("allowed-not"));
        shop = new Shop(folder);
        shop.run("deploy", shop.model().toString()).ok();
        shop.run("load", "sale", shop.sales("sales.csv", "2024-01-15,1,10", "2024-02-15,1,20"))
                .ok();
        server = new LaminaServer(shop.data(), 0, QuerySettings.DEFAULT, Map.of(), List.of(allowed));
        server.serve();
        client = new LaminaClient(server.url());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theClientDoesEverythingInsideThem() throws IOException {
        for (Operation operation : operationsOn(allowed + "/kept")) {
            assertThat(client.run(operation).exitStatus()).as("%s", operation).isZero();
        }
        CollectedRows backups = new CollectedRows();
        client.listBackups(allowed + "/kept", backups);
        assertThat(backups.rows()).hasSize(1);
        assertThat(allowed.resolve("kept/sale.csv")).content().contains("2024-01-15,1,10.00");
    }

    @Test
    void noSpellingOfAPathLeadsOut() throws IOException {
        Files.createSymbolicLink(allowed.resolve("link"), outside);
        Files.createSymbolicLink(allowed.resolve("dangling"), outside.resolve("new"));
        for (String path : List.of(
                outside.toString(),
                allowed + "/../allowed-not",
                allowed + "/link/kept",
                allowed + "/dangling",
                "kept")) {
            for (Operation operation : operationsOn(path)) {
                assertThatThrownBy(() -> client.run(operation).orThrow())
                        .as("%s", operation)
                        .hasMessageContaining("outside the folders");
            }
            assertThatThrownBy(() -> client.listBackups(path, new CollectedRows()))
                    .hasMessageContaining("outside the folders");
        }
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void theStoresOwnFilesAreOutOfReach() {
        try (LaminaServer wide = new LaminaServer(shop.data(), 0, QuerySettings.DEFAULT, Map.of(), List.of(folder))) {
            Operation export = new Operation.Export("sale", null, shop.data() + "/catalog.db", "csv", true);
            assertThatThrownBy(() -> wide.lamina().run(export).orThrow())
                    .hasMessageContaining("the store's own folder");
        }
    }

    @Test
    void aModelDoesNotLeadOutEither() {
        String model = Shop.MODEL
                .replace("files: product.csv", "files: product.csv, move_to: allowed")
                .replace(
                        "partition: sold_on",
                        "partition: sold_on\n    retention: {keep: 0, then: archive, to: allowed-not}");
        client.run(new Operation.Deploy(shop.model().toString(), model, false, false))
                .orThrow();
        for (Operation operation : List.of(Operation.Process.of(), new Operation.Retention(List.of(), false))) {
            assertThatThrownBy(() -> client.run(operation).orThrow()).hasMessageContaining("outside the folders");
        }
        assertThat(folder.resolve("product.csv")).exists();
        assertThat(outside).isEmptyDirectory();
    }

    private static List<Operation> operationsOn(String path) {
        return List.of(
                new Operation.Backup(path, true),
                new Operation.VerifyBackups(path, null),
                new Operation.PruneBackups(path, 1, "30d", false),
                new Operation.Restore(path, null, true),
                new Operation.Archive("sale", "2024-01", null, path, false),
                new Operation.Unarchive("sale", "2024-01", path),
                new Operation.Export("sale", null, path + "/sale.csv", null, false));
    }
}
