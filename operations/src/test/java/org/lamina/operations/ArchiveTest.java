package org.lamina.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lamina.loader.request.LoadMode;
import org.lamina.operations.export.ExportFormat;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunListener;
import org.lamina.operations.request.RunResult;
import org.lamina.store.file.Disk;
import org.lamina.store.file.SealedFormat;

class ArchiveTest extends WarehouseFixture {
    private static final String TOTAL = "SELECT sum(amount) FROM sale";
    private static final String FEBRUARY = TOTAL + " WHERE sold_on >= DATE '2024-02-01'";
    private static final String BY_BRAND =
            "SELECT brand, sum(amount) FROM sale JOIN product ON product_id = product.id GROUP BY brand ORDER BY 1";
    private static final String ROWS = "SELECT id, sold_on, amount FROM sale ORDER BY id, amount";
    private static final String HOW = "lamina unarchive sale --month 2024-01";

    @Test
    void februaryAnswersAllThroughJanuarysReturn() throws Exception {
        prepare(Shop.model("", ""));
        AtomicBoolean back = new AtomicBoolean();
        CompletableFuture<Void> asking = CompletableFuture.runAsync(() -> {
            while (!back.get()) {
                assertThat(warehouse.ask(FEBRUARY)).containsExactly("20");
                assertThat(warehouse.askMdx("{[Date].[2024].[2024-Q1].[2024-02]} * [Product].[Brand].Members"))
                        .containsExactly("20");
                assertThat(warehouse.askAggregates(TOTAL)).containsExactly("30");
            }
        });
        try {
            for (int round = 0; round < 5; round++) {
                warehouse.archive("2024-01");
                warehouse.run(new Request.CleanUp(OptionalInt.of(1)));
                assertThat(warehouse.segments("2024-01")).isEmpty();
                warehouse.unarchive("2024-01");
                assertThat(text(warehouse.unarchive("2024-01"))).contains("here already");
            }
        } finally {
            back.set(true);
        }
        asking.get();
        warehouse.assertMonths("1 10", "2 20");
        assertThat(filesIn(folder.resolve("cold"))).hasSize(1);
    }

    @Test
    void aggregatesGoOnAnsweringAndWhatNeedsTheFactsFails() {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        warehouse.restart();

        assertThat(warehouse.askAggregates(BY_BRAND)).containsExactly("Acme 30");
        assertThat(warehouse.askMdxOfAggregates("[Date].[Month].Members")).containsExactly("10", "20");
        assertThat(warehouse.ask("SELECT id FROM sale WHERE sold_on > DATE '2024-01-31'"))
                .containsExactly("2");
        for (String query :
                List.of(ROWS, "SELECT sold_on, sum(amount) FROM sale GROUP BY sold_on", "SELECT sum(id) FROM sale")) {
            assertThatThrownBy(() -> warehouse.askAggregates(query)).hasMessageContaining(HOW);
        }
        assertThatThrownBy(() -> warehouse.ask(TOTAL)).as("without aggregates").hasMessageContaining(HOW);
        assertThatThrownBy(() -> warehouse.askMdxOfAggregates("[Date].[Day].Members"))
                .hasMessageContaining(HOW);
        assertThat(
                        warehouse.ask(
                                "SELECT partition_month, row_count, state, missing_days FROM partitions WHERE table_name = 'sale'"))
                .containsExactly("2024-01 1 archived 0", "2024-02 1 null 0");
        assertThat(warehouse.archiveFile("2024-01")).exists();
        assertThat(text(warehouse.archive("2024-01"))).contains("archived already");
        assertThat(warehouse
                        .attempt(new Request.Verify(List.of(), false, true, false))
                        .exitStatus())
                .isZero();
    }

    @Test
    void anAggregateThatADimensionChangeOutdatesFailsUntilTheMonthIsBack() {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        warehouse.load("product", "id,brand\n2,Bolt\n");
        assertThat(warehouse.askAggregates(BY_BRAND)).containsExactly("Acme 30");

        warehouse.load("product", "id,brand\n1,Bolt\n");
        assertThatThrownBy(() -> warehouse.askAggregates(BY_BRAND)).hasMessageContaining(HOW);
        assertThat(warehouse.ask(FEBRUARY)).containsExactly("20");
        assertThat(warehouse.askMdxOfAggregates("[Date].[Month].Members"))
                .as("no brand is asked for")
                .containsExactly("10", "20");
        warehouse.unarchive("2024-01");
        warehouse.assertBrands("Bolt 30");
    }

    @Test
    void membersOfTheFactsOwnColumnsAreKnownWithoutAnyAggregate() {
        warehouse.deploy(
                Shop.model("", "")
                        .replace("- [Date.Month, Product.Brand]", "[]")
                        .replace(
                                "Date: {calendar: sold_on}",
                                "Date: {calendar: sold_on}\n      Changed: {calendar: changed_at}\n      Order: {levels: {Id: id}}"));
        warehouse.load(
                "sale", Shop.HEADER + "1,2024-01-15,7,10,2024-01-15 10:00:00\n2,2024-02-15,8,20,2024-02-15 10:00:00\n");
        warehouse.archive("2024-01");
        assertThat(
                        warehouse.askMdx(
                                "{[Date].[2024].[2024-Q1].[2024-02]} * [Order].[Id].Members * [Product].[Brand].Members * [Changed].[Day].Members"))
                .containsExactly("20");
        assertThatThrownBy(() -> warehouse.askAggregates(TOTAL)).hasMessageContaining(HOW);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyDetachingTakesAMonthOutOfTheTotals(boolean archivedFirst) {
        prepare(Shop.model("key: id", ""));
        if (archivedFirst) {
            warehouse.archive("2024-01");
        }
        warehouse.run(warehouse.archiving("2024-01", true));
        assertThat(warehouse.total()).isEqualTo("20 1");
        warehouse.assertMonths("2 20");
        assertThat(warehouse.refusal(
                        warehouse.loading("sale", Shop.csv(1, "02-01", 1), LoadMode.Plain.APPEND, null), 1))
                .contains("already has the key");
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 10", "2 20");
    }

    @Test
    void lateFactsAreHeldReportedAndApplied() throws IOException {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        Path archive = warehouse.archiveFile("2024-01");
        Path offline = Files.move(archive, folder.resolve("offline"));

        RunResult late = warehouse.load("sale", Shop.HEADER + "3,2024-01-20,1,5,\n4,2024-02-20,1,1,\n");
        assertThat(text(late)).contains("1 written", "sale 2024-01 is archived: 1 row is held until it returns.");
        assertThat(warehouse.askAggregates(TOTAL)).containsExactly("31");
        assertThat(warehouse.ask("SELECT held_rows FROM partitions WHERE state = 'archived'"))
                .containsExactly("1");
        Files.move(offline, archive);
        assertThat(text(warehouse.unarchive("2024-01"))).contains("Rows added: 1");
        warehouse.assertMonths("1 15", "2 21");
    }

    @Test
    void aKeyThatMovesOutOfAnArchivedMonthNeverCountsTwice() {
        prepare(Shop.model("key: id", ""));
        warehouse.archive("2024-01");
        warehouse.load("sale", Shop.csv(1, "02-01", 11));
        assertThat(warehouse.askAggregates(TOTAL)).containsExactly("30");
        warehouse.load("sale", Shop.csv(1, "02-02", 12));
        assertThat(warehouse.askAggregates(TOTAL)).containsExactly("30");
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("2 32");
    }

    @Test
    void aLoadNeedsTheFileOnlyIfItBringsAnArchivedKey() throws IOException {
        prepare(Shop.model("key: id", ""));
        warehouse.load("sale", Shop.csv(9, "01-15", 1));
        warehouse.archive("2024-01");
        Path archive = warehouse.archiveFile("2024-01");
        Files.delete(archive);
        warehouse.load("sale", Shop.csv(5, "01-15", 1));
        assertThat(warehouse.refusal(warehouse.loading("sale", Shop.csv(9, "01-15", 2), null, null), 1))
                .contains(archive.toString());
    }

    @Test
    void whatWouldRewriteAnArchivedMonthIsRefused() {
        warehouse.deploy(Shop.model("from: {files: '*.csv'}", ""));
        warehouse.run(warehouse.loading("sale", Shop.csv(1, "01-15", 10), null, "first"));
        warehouse.archive("2024-01");
        LocalDate day = LocalDate.of(2024, 1, 20);
        String rows = Shop.csv(5, "01-20", 1);
        for (Request request : List.of(
                warehouse.loading("sale", rows, LoadMode.Plain.REPLACE, null),
                warehouse.loading("sale", rows, LoadMode.Plain.REPLACE_DAYS, null),
                warehouse.loading("sale", rows, new LoadMode.ReplaceDays(day, day), null),
                new Request.Unload("sale", "first"),
                new Request.Reprocess("sale", YearMonth.from(day), false),
                new Request.Export("sale", Optional.empty(), folder.resolve("out"), ExportFormat.CSV, false),
                warehouse.deployment(Shop.model("", "").replace("partition: sold_on", "partition: changed_at")))) {
            assertThat(warehouse.refusal(request, 2)).contains(HOW);
        }
        assertThat(warehouse.refusal(
                        warehouse.deployment(Shop.model("", "").replace(", changed_at: timestamp", "")), 2))
                .contains("--discard-data");
        assertThat(warehouse.refusal(warehouse.archiving("2024-03", false), 2)).contains("no rows in 2024-03");
        warehouse.unarchive("2024-01");
        warehouse.run(new Request.Unload("sale", "first"));
        assertThat(warehouse.total()).isEqualTo("null 0");
    }

    @Test
    void aMonthReturnsIntoAChangedModel() {
        String model = Shop.model("key: id", "");
        prepare(model);
        warehouse.archive("2024-01");
        warehouse.load("sale", Shop.csv(3, "01-20", 5));
        String changed = model.replace("amount: integer, changed_at: timestamp", "amount: 'decimal(9,2)', note: text");
        warehouse.run(new Request.Deploy(folder.resolve("model.yaml"), changed, true, false));

        assertThatThrownBy(() -> warehouse.askAggregates("SELECT count(*) FROM sale WHERE amount > 1"))
                .hasMessageContaining(HOW);
        assertThatThrownBy(() -> warehouse.askAggregates(TOTAL)).hasMessageContaining(HOW);
        assertThat(warehouse.ask(FEBRUARY + " AND amount > 1")).containsExactly("20.00");
        assertThat(text(warehouse.unarchive("2024-01"))).contains("column changed_at is not in the model");
        assertThat(warehouse.ask("SELECT id, amount, note FROM sale ORDER BY id"))
                .containsExactly("1 10.00 null", "2 20.00 null", "3 5.00 null");
    }

    @Test
    void aFileBringsItsValuesAndItsDimensionRowsIntoAnotherStore() {
        String model = """
                name: Shop
                timezone: Europe/Zurich
                tables:
                  team: {key: name, columns: {name: text, parent: text}, references: {parent: team}}
                  seller: {key: id, columns: {id: integer, name: text, team: text}, references: {team: team}}
                  sale:
                    key: at
                    columns: {at: timestamp, seller: integer, note: text, paid: boolean, weight: double, price: "decimal(18,4)"}
                    references: {seller: seller}
                    partition: at
                """;
        warehouse.deploy(model);
        warehouse.load("team", "name,parent\nTop,\nEast,Top\nWest,Top\n");
        warehouse.load("seller", "id,name,team\n1,Zoë,East\n2,Bo,East\n3,Unused,West\n");
        warehouse.load("sale", """
                at,seller,note,paid,weight,price
                2024-10-27T00:30:00Z,1,"a,""b"" c",true,1e300,-99999999999999.9999
                2024-10-27T01:30:00Z,2,"",false,-0.5,0.0001
                2024-10-28T01:30:00.000001Z,77,,,,
                """);
        String all = "SELECT * FROM sale ORDER BY seller";
        List<String> rows = warehouse.ask(all);
        warehouse.archive("2024-10");
        Request bring =
                new Request.Unarchive("sale", Optional.of(YearMonth.of(2024, 10)), Optional.of(folder.resolve("cold")));

        try (Warehouse other = new Warehouse(folder.resolve("other"))) {
            other.deploy(model.replace("Europe/Zurich", "UTC"));
            assertThat(other.refusal(bring, 1)).contains("Europe/Zurich");
            other.deploy(model);
            other.load("seller", "id,name,team\n9,First,\n2,Renamed,\n");
            other.run(bring);
            assertThat(text(other.run(bring))).contains("here already");
            assertThat(other.ask(all)).isEqualTo(rows);
            assertThat(other.ask("SELECT id, name FROM seller ORDER BY id"))
                    .containsExactly("1 Zoë", "2 Renamed", "9 First");
            assertThat(other.ask("SELECT name FROM team ORDER BY 1")).containsExactly("East", "Top");
        }
    }

    @Test
    void aFileIsNotAddedToAMonthThatHasRows() {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        Path archive = warehouse.archiveFile("2024-01");
        warehouse.run(new Request.Rollback(OptionalLong.empty()));
        assertThat(warehouse.refusal(new Request.Unarchive("sale", Optional.empty(), Optional.of(archive)), 2))
                .contains("has rows in 2024-01");
        warehouse.assertMonths("1 10", "2 20");
    }

    @Test
    void aCutAlteredForeignOrLaterFileIsRefusedByName() throws IOException {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        Path older = warehouse.archiveFile("2024-01");
        warehouse.unarchive("2024-01");
        warehouse.load("sale", Shop.csv(3, "01-20", 5));
        warehouse.run(new Request.Archive("sale", YearMonth.of(2024, 3), true, folder.resolve("cold"), false));
        Path archive = warehouse.archiveFile("2024-01");
        byte[] whole = Files.readAllBytes(archive);
        Path later = folder.resolve("later");
        new SealedFormat("archive", 2).write(Disk.REAL, later, out -> out.write(1));
        List<byte[]> wrong = damagedCopies(whole);
        for (Path other : List.of(older, warehouse.archiveFile("2024-02"), later, folder.resolve("model.yaml"))) {
            wrong.add(Files.readAllBytes(other));
        }

        long snapshot = warehouse.snapshotId();
        for (byte[] content : wrong) {
            Files.write(archive, content);
            assertThat(warehouse.refusal(
                            new Request.Unarchive("sale", Optional.of(YearMonth.of(2024, 1)), Optional.empty()), 1))
                    .contains(archive.toString());
        }
        assertThat(warehouse.snapshotId()).isEqualTo(snapshot);
        Files.write(archive, whole);
        warehouse.unarchive("2024-01");
        warehouse.unarchive("2024-02");
        assertThat(warehouse.ask(ROWS)).containsExactly("1 2024-01-15 10", "2 2024-02-15 20", "3 2024-01-20 5");
    }

    @Test
    void factsStayIfTheFileDoesNotReadBack() {
        prepare(Shop.model("", ""));
        warehouse.restart(new Disk() {
            @Override
            public void sync(Path file) throws IOException {
                if (file.startsWith(folder.resolve("cold"))) {
                    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 60));
                }
            }
        });
        assertThat(warehouse.refusal(warehouse.archiving("2024-01", false), 1)).contains("cut or altered");
        assertThat(warehouse.ask(ROWS)).hasSize(2);
        assertThat(folder.resolve("cold")).isEmptyDirectory();
    }

    @Test
    void aLoadGoesOnWhileTheFileIsWrittenAndItsRowsAreArchivedToo() throws IOException {
        prepare(Shop.model("", ""));
        AtomicBoolean loaded = new AtomicBoolean();
        try (Warehouse writer = new Warehouse(folder)) {
            warehouse.restart(new Disk() {
                @Override
                public void sync(Path file) {
                    if (file.startsWith(folder.resolve("cold")) && !loaded.getAndSet(true)) {
                        writer.load("sale", Shop.csv(3, "01-20", 5));
                    }
                }
            });
            assertThat(text(warehouse.archive("2024-01"))).contains("archived 2 rows");
            assertThat(filesIn(folder.resolve("cold"))).hasSize(1);
        }
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 15", "2 20");
    }

    @Test
    void aggregatesThatTheModelNoLongerDeclaresGoOnAnswering() {
        String model = Shop.model("", "");
        prepare(model);
        warehouse.archive("2024-01");
        RunResult deployed =
                warehouse.deploy(model.replace("Amount: {sum: amount}", "Amount: {sum: amount}\n      Least: {min: id}")
                        .replace("changed_at: timestamp", "changed_at: timestamp, channel: text")
                        .replace(
                                "Date: {calendar: sold_on}",
                                "Date: {calendar: sold_on}\n      Channel: {levels: {Channel: channel}}"));
        assertThat(text(deployed)).contains("The archived months of table sale keep");
        assertThat(warehouse.askAggregates(BY_BRAND)).containsExactly("Acme 30");
        assertThat(warehouse.askMdxOfAggregates("[Channel].[Channel].Members")).containsExactly("30");
        assertThatThrownBy(() -> warehouse.askAggregates("SELECT min(id) FROM sale"))
                .hasMessageContaining(HOW);
    }

    @Test
    void anyFilterThatRulesTheMonthOutIsEnough() {
        warehouse.deploy(Shop.model("", "")
                .replace("partition: sold_on", "partition: changed_at")
                .replace(
                        "Date: {calendar: sold_on}",
                        "Date: {calendar: changed_at}\n      Hour: {levels: {Hour: 'extract(hour from changed_at)'}}"));
        warehouse.load("sale", Shop.HEADER + "1,,1,10,2024-01-15 10:00:00\n2,,1,20,2024-02-15 11:00:00\n");
        warehouse.archive("2024-01");
        assertThat(warehouse.askMdx("{[Date].[2024].[2024-Q1].[2024-02]} * [Hour].[Hour].Members"))
                .containsExactly("20");
        for (String condition : List.of(
                "NOT (changed_at < DATE '2024-02-01')",
                "changed_at >= DATE '2024-03-01' OR (changed_at >= DATE '2024-02-01' AND amount < id + 100)")) {
            assertThat(warehouse.ask("SELECT amount FROM sale WHERE " + condition))
                    .containsExactly("20");
        }
        assertThat(warehouse.ask("SELECT * FROM sale LIMIT 0")).isEmpty();
        for (String condition : List.of(
                "NOT (changed_at >= DATE '2024-02-01')", "changed_at >= DATE '2024-03-01' OR amount < id + 100")) {
            assertThatThrownBy(() -> warehouse.ask("SELECT amount FROM sale WHERE " + condition))
                    .hasMessageContaining(HOW);
        }
    }

    @Test
    void aKeyThatIsDeletedAndGivenAgainNeverCountsTwice() {
        prepare(Shop.model("key: id", ""));
        warehouse.archive("2024-01");
        warehouse.run(warehouse.loading("sale", "id\n1\n", LoadMode.Plain.DELETE, null));
        warehouse.load("sale", Shop.csv(1, "02-16", 11));
        assertThat(warehouse.askAggregates(TOTAL)).containsExactly("30");
        assertThat(warehouse.refusal(warehouse.deployment(Shop.model("key: amount", "")), 2))
                .contains("key cannot change");
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("2 31");
    }

    @Test
    void aRepairKeepsArchivedAndHeldRowsWhoseFilesAreGone() throws IOException {
        warehouse.deploy(Shop.model("from: {files: 'sale*.csv'}", ""));
        warehouse.write("sale1.csv", Shop.csv(1, "01-10", 1));
        Path archived = warehouse.write("sale2.csv", Shop.csv(2, "01-15", 2));
        warehouse.process();
        warehouse.archive("2024-01");
        Path held = warehouse.write("sale3.csv", Shop.csv(3, "01-20", 4));
        warehouse.process();
        Files.delete(archived);
        Files.delete(held);
        warehouse.write("sale4.csv", Shop.csv(4, "01-15", 8) + "5,2024-01-20,1,16,\n6,2024-02-01,1,32,\n");
        warehouse.repair(false);
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 31", "2 32");
    }

    @Test
    void rowsFromAnotherStoresArchiveGiveWayToTheFilesThatTheyCameFrom() {
        String model = Shop.model("from: {files: 'sale*.csv'}", "");
        String spanning = Shop.csv(1, "01-15", 1) + "2,2024-02-15,1,20,\n";
        warehouse.deploy(model);
        warehouse.write("sale1.csv", spanning);
        warehouse.write("sale2.csv", Shop.csv(3, "01-15", 2));
        warehouse.write("sale3.csv", Shop.csv(4, "01-15", 4));
        warehouse.process();
        warehouse.archive("2024-01");
        try (Warehouse other = new Warehouse(folder.resolve("other"))) {
            other.deploy(model);
            other.run(new Request.Unarchive("sale", Optional.empty(), Optional.of(warehouse.archiveFile("2024-01"))));
            other.write("sale-renamed.csv", spanning);
            other.write("sale2.csv", Shop.csv(3, "01-15", 8));
            other.process();
            other.assertMonths("1 13", "2 20");
        }
    }

    @Test
    void nothingVouchesForAFileThatIsGoneOrAltered() throws IOException {
        prepare(Shop.model("", ""));
        warehouse.archive("2024-01");
        Path archive = warehouse.archiveFile("2024-01");
        Files.write(archive, damagedCopies(Files.readAllBytes(archive)).getLast());
        assertThat(warehouse
                        .attempt(new Request.Verify(List.of(), false, false, false))
                        .exitStatus())
                .isEqualTo(4);
        Files.delete(archive);
        assertThat(warehouse.refusal(warehouse.archiving("2024-01", true), 1)).contains("cannot find its archive");
        assertThat(warehouse.askAggregates(TOTAL)).containsExactly("30");
    }

    @Test
    void twoRunsAtOnceArchiveTheMonthOnce() throws IOException {
        prepare(Shop.model("", ""));
        List<CompletableFuture<RunResult>> runs = Stream.generate(() -> warehouse
                        .operations()
                        .prepare(warehouse.archiving("2024-01", false), Duration.ofMinutes(1), RunListener.NONE))
                .limit(2)
                .map(job -> CompletableFuture.supplyAsync(job::run, task -> new Thread(task).start()))
                .toList();
        runs.forEach(run -> run.join().orThrow());
        assertThat(filesIn(folder.resolve("cold"))).hasSize(1);
        warehouse.unarchive("2024-01");
        warehouse.assertMonths("1 10", "2 20");
    }

    private void prepare(String model) {
        warehouse.deploy(model);
        warehouse.load("product", "id,brand\n1,Acme\n");
        warehouse.load("sale", Shop.csv(1, "01-15", 10));
        warehouse.load("sale", Shop.csv(2, "02-15", 20));
    }
}
