package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.operations.request.Request;

class RetentionTest extends WarehouseFixture {
    private static final String FILED = "from: {files: '**/sale*.csv', move_to: done}";

    @ParameterizedTest
    @ValueSource(strings = {"archive, to: cold", "detach, to: cold", "drop"})
    void monthsBeforeThoseKeptGoAndADryRunOnlySaysSo(String action) {
        warehouse.deploy(Shop.model("retention: {keep: 3 months, then: " + action + "}", ""));
        IntStream.rangeClosed(1, 4).forEach(month -> warehouse.load("sale", Shop.csv(month, "0" + month + "-15", 10)));
        long snapshot = warehouse.snapshotId();

        assertThat(text(warehouse.run(new Request.Retain(List.of(), true))))
                .contains("sale 2024-01: would", "sale 2024-02: would")
                .doesNotContain("2024-03");
        assertThat(warehouse.snapshotId()).isEqualTo(snapshot);
        assertThat(folder.resolve("cold")).doesNotExist();

        warehouse.run(new Request.Retain(List.of(), false));
        assertThat(warehouse.askAggregates("SELECT sum(amount) FROM sale"))
                .containsExactly(action.startsWith("archive") ? "40" : "20");
        assertThat(warehouse.ask(
                        "SELECT partition_month FROM partitions WHERE state LIKE '" + action.substring(0, 4) + "%'"))
                .containsExactly("2024-01", "2024-02");
        assertThat(text(warehouse.run(new Request.Retain(List.of(), false)))).isEqualTo("Nothing to do.");
        assertThat(text(warehouse.load("sale", Shop.csv(9, "01-20", 1))))
                .contains(action.equals("drop") ? "1 row is left out" : "1 row is held");
    }

    @Test
    void filedInputsAreReplayedAfterARestoreInTheOrderThatTheyCameIn() throws IOException {
        warehouse.deploy(Shop.model("key: id, " + FILED, ""));
        Path first = send("in/sale-z.csv", Shop.csv(1, "01-15", 10));
        assertThat(first).doesNotExist();
        warehouse.backup(folder.resolve("backups"), false);
        send("in/sale-y.csv", Shop.csv(2, "02-15", 1));
        send("in/sale-x.csv", Shop.csv(2, "02-15", 20));
        send("in/sale-z.csv", Shop.csv(1, "01-15", 11));
        assertThat(filesIn(folder.resolve("done"))).hasSize(4);
        warehouse.assertMonths("1 11", "2 20");
        assertThat(warehouse.process().snapshot()).isEmpty();

        warehouse.run(new Request.Restore(folder.resolve("backups"), Optional.empty(), true));
        warehouse.assertMonths("1 10");
        warehouse.process();
        warehouse.assertMonths("1 11", "2 20");
        assertThat(text(warehouse.verifySource())).doesNotContain("purged", "differ.");
        warehouse.run(new Request.Reprocess("sale", YearMonth.of(2024, 2), false));
        warehouse.assertMonths("1 11", "2 20");
    }

    @Test
    void aFileThatFailsOrFeedsAnotherTableStays() {
        warehouse.deploy(Shop.model(FILED, "from: {files: 'sale-both.csv'}"));
        Path bad = warehouse.write("sale1.csv", Shop.HEADER + "x,,,,\n");
        warehouse.refusal(Request.Process.of(), 1);
        assertThat(bad).exists();

        warehouse.write("sale1.csv", Shop.csv(1, "01-15", 10));
        Path both = warehouse.write("sale-both.csv", "id,sold_on,product_id,amount,changed_at,brand\n");
        assertThat(text(warehouse.process())).contains("feeds another table too");
        assertThat(both).exists();
        assertThat(bad).doesNotExist();
    }

    @Test
    void filedInputsExpireOnceTheyAreLoadedAndTheirRowsStay() throws IOException {
        warehouse.deploy(Shop.model(FILED + ", retention: {keep: 1 month}", ""));
        send("sale1.csv", Shop.csv(1, "01-15", 10));
        warehouse.backup(folder.resolve("backups"), false);
        send("sale2.csv", Shop.csv(2, "02-15", 20));
        warehouse.run(new Request.Restore(folder.resolve("backups"), Optional.empty(), true));
        warehouse.clock().advance(Duration.ofDays(35));
        assertThat(text(warehouse.run(new Request.Retain(List.of(), false)))).isEqualTo("Nothing to do.");

        warehouse.clock().advance(Duration.ofDays(30));
        assertThat(text(warehouse.run(new Request.Retain(List.of(), true)))).contains("would delete 1 input file");
        assertThat(filesIn(folder.resolve("done"))).hasSize(2);
        warehouse.run(new Request.Retain(List.of(), false));
        warehouse.process();
        warehouse.run(new Request.Retain(List.of(), false));
        assertThat(folder.resolve("done/sale")).isEmptyDirectory();
        warehouse.process();
        warehouse.assertMonths("1 10", "2 20");
    }

    @Test
    void mistakesInARetentionAreNamed() {
        Map.of(
                        "{keep: 2 years, then: drop}", "like 24 months",
                        "{keep: 2}", "needs the key 'then'",
                        "{keep: 2, then: archive}", "needs the key 'to'",
                        "{keep: 2, then: drop, to: cold}", "'to' does not go with")
                .forEach((retention, message) -> assertThat(
                                warehouse.refusal(warehouse.deployment(Shop.model("retention: " + retention, "")), 2))
                        .contains(message));
        assertThat(warehouse.refusal(warehouse.deployment(Shop.model("", "retention: {keep: 2, then: drop}")), 2))
                .contains("has a partition");
    }

    private Path send(String name, String rows) {
        Path file = warehouse.write(name, rows);
        warehouse.process();
        return file;
    }
}
