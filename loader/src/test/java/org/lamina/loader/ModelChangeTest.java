package org.lamina.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.loader.Shop.sales;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.model.error.ErrorCode;

class ModelChangeTest extends ShopTestBase {
    @BeforeEach
    void load() {
        shop.load("product", Shop.products("1,A", "2,A"));
        shop.loadBatch("sale", "a", sales("2024-01-31,1,1.25"));
        shop.loadBatch("sale", "b", sales("2024-02-01,1,2", "2024-02-02,3,4"));
    }

    @Test
    void aNewColumnMeasureOrAggregateRewritesNothing() {
        List<String> rewritten = shop.deploy(Shop.MODEL
                .replace("\"decimal(8,2)\"", "\"decimal(12,2)\", note: text")
                .replace("Count: {count: amount}", "Most: {max: amount}")
                .replace("[Date.Month, Product.Brand]", "[Product.Brand]"));

        assertThat(rewritten).isEmpty();
        assertThat(shop.totals("sale", "product_id.brand")).containsExactly("A|3.25|2.00", "null|4.00|4.00");
        shop.mergeAll("sale");
        assertThat(shop.rows("sale")).contains("2024-01-31|1|1.25|null");
    }

    @Test
    void aNewTypeConvertsRowsAndKeepsTheirBatches() {
        String model = Shop.MODEL
                .replace("decimal(8,2)", "decimal(9,3)")
                .replace("sold_on: date", "sold_on: timestamp")
                .replace("product_id: integer", "product_id: text");

        assertThat(shop.deploy(model)).containsExactlyInAnyOrder("product", "sale");
        shop.unload("sale", "b");

        assertThat(shop.rows("sale")).containsExactly("2024-01-31T00:00|1|1.250");
        assertThat(shop.totals("sale", "product_id.brand")).containsExactly("A|1.250|1");
    }

    @Test
    void aColumnKeepsItsValuesAsItLosesAndGainsAReference() {
        List<String> rows = shop.rows("sale");

        shop.deploy(
                Shop.MODEL.substring(0, Shop.MODEL.indexOf("cubes:")).replace("references: {product_id: product}", ""));
        assertThat(shop.rows("sale")).containsExactlyInAnyOrderElementsOf(rows);

        shop.deploy(Shop.MODEL);
        assertThat(shop.totals("sale", "product_id.brand")).containsExactly("A|3.25|2", "null|4.00|1");
    }

    @Test
    void aChangeThatTheRowsDoNotFitIsRefused() {
        assertThat(refusal("\"decimal(8,2)\"", "integer")).contains("table sale", "column amount", "1.25");
        assertThat(refusal("partition: sold_on", "key: product_id")).contains("product_id = 1", "unique");
    }

    @Test
    void aDroppedTableForgetsItsBatches() {
        shop.deploy(Shop.MODEL.replace("sale", "deal"));
        shop.deploy(Shop.MODEL);

        assertThat(shop.loadBatch("sale", "a", sales("2024-01-31,1,1.25")).written())
                .isEqualTo(1);
    }

    private String refusal(String old, String replacement) {
        return shop.refusal(ErrorCode.INVALID_MODEL, () -> shop.deploy(Shop.MODEL.replace(old, replacement)));
    }
}
