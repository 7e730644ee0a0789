package org.lamina.operations;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.operations.request.RunResult;

/** Gives each test a warehouse of its own. */
abstract class WarehouseFixture {
    @TempDir
    Path folder;

    Warehouse warehouse;

    @BeforeEach
    void openWarehouse() {
        warehouse = new Warehouse(folder);
    }

    @AfterEach
    void closeWarehouse() {
        warehouse.close();
    }

    static String text(RunResult result) {
        return String.join("\n", result.report());
    }
}
