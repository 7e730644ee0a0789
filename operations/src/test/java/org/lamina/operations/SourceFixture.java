package org.lamina.operations;

import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds a source database with an empty table of sales. */
abstract class SourceFixture extends WarehouseFixture {
    final TestDatabase source = new TestDatabase();

    @BeforeEach
    void createSales() {
        Shop.createSales(source);
    }

    @AfterEach
    void closeSource() throws SQLException {
        source.close();
    }

    void deploy(boolean keyed, String settings) {
        warehouse.deploy(Shop.fedModel(source, keyed, settings));
    }

    String watermark() {
        return warehouse
                .ask("SELECT watermark FROM watermarks WHERE table_name = 'sale'")
                .get(0);
    }
}
