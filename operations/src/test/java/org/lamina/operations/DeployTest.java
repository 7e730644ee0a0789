package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lamina.operations.Shop.csv;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.store.run.Outcome;

class DeployTest extends WarehouseFixture {
    private static final String MODEL = Shop.model("", "");

    @BeforeEach
    void loadShop() {
        warehouse.deploy(MODEL);
        warehouse.load("product", "id,brand\n1,A\n");
        warehouse.load("sale", csv(1, "01-05", 10, 20));
    }

    @Test
    void theSameModelChangesNothing() {
        assertThat(warehouse.deploy(MODEL).outcome()).isEqualTo(Outcome.UNCHANGED);
    }

    @Test
    void aNewMeasureLevelAndAggregateAreBuiltFromStoredFacts() {
        String model = MODEL.replace("{Brand: brand}", "{Brand: brand, Item: id}")
                        .replace("Amount: {sum: amount}", "Amount: {sum: amount}\n      Largest: {max: amount}")
                + "      - [Date.Day]\n";
        Request.Deploy request = warehouse.deployment(model);
        long before = warehouse.snapshotId();
        RunResult plan = warehouse.run(new Request.Deploy(request.path(), model, false, true));
        assertThat(text(plan)).contains("Add level Product.Item", "Add measure Largest", "Add aggregate", "dry run");
        assertThat(warehouse.snapshotId()).isEqualTo(before);

        assertThat(text(warehouse.run(request))).contains("Build 2 aggregate files from the stored facts.");
        assertThat(warehouse.ask("SELECT max(amount) FROM sale")).containsExactly("20");
        warehouse.assertMonths("1 30");
    }

    @Test
    void aChangeThatDiscardsDataNeedsTheFlag() {
        Request.Deploy request = warehouse.deployment(MODEL.replace("id: bigint, ", ""));
        assertThat(warehouse.refusal(request, 2)).contains("Drop column sale.id", "--discard-data");
        assertThat(warehouse.ask("SELECT sum(id) FROM sale")).containsExactly("3");
        warehouse.run(new Request.Deploy(request.path(), request.text(), true, false));
        warehouse.assertMonths("1 30");
    }

    @Test
    void aTypeChangesIfEveryValueFits() {
        warehouse.deploy(MODEL.replace("amount: integer", "amount: 'decimal(9,1)'"));
        assertThat(warehouse.total()).isEqualTo("30.0 2");
        RunResult narrower =
                warehouse.attempt(warehouse.deployment(MODEL.replace("amount: integer", "amount: 'decimal(2,1)'")));
        assertThat(narrower.error().orElseThrow()).hasMessageContaining("amount");
        assertThat(warehouse.total()).isEqualTo("30.0 2");
    }

    @Test
    void anotherTimeZoneEmptiesOnlyTablesThatHoldTimestamps() {
        warehouse.deploy("timezone: Asia/Tokyo\n" + MODEL);
        assertThat(warehouse.total()).isEqualTo("30 2");
        warehouse.load("sale", Shop.HEADER + "3,2024-01-05,1,5,2024-01-05 23:00:00Z\n");
        assertThat(warehouse.refusal(warehouse.deployment(MODEL), 2))
                .contains("Empty table sale")
                .doesNotContain("product");
    }
}
