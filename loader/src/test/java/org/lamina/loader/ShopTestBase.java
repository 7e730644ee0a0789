package org.lamina.loader;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty {@link Shop}. */
abstract class ShopTestBase {
    @TempDir
    Path folder;

    Warehouse shop;

    @BeforeEach
    final void open() {
        shop = new Warehouse(folder, Shop.MODEL);
    }

    @AfterEach
    final void close() {
        shop.close();
    }
}
