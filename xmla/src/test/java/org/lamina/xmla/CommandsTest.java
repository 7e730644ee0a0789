package org.lamina.xmla;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.QueryContext;
import org.lamina.mdx.MdxService;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.SemanticLayer;
import org.lamina.store.Store;
import org.lamina.xmla.command.Command;
import org.lamina.xmla.command.ProcessType;
import org.lamina.xmla.command.Target;
import org.lamina.xmla.soap.Namespaces;

class CommandsTest {
    private static final String DATABASE = "<DatabaseID>Shop</DatabaseID>";
    private static final String OBJECT = "<Object>" + DATABASE + "</Object>";
    private static final String GROUP = DATABASE + "<CubeID>Sales</CubeID><MeasureGroupID>sale</MeasureGroupID>";
    private static final String LOCK = "<Lock><ID>a1</ID>" + OBJECT + "<Mode>CommitExclusive</Mode></Lock>";
    private static final String UNLOCK = "<Unlock><ID>A1</ID></Unlock>";
    private static final String ADD = process("ProcessAdd", GROUP);
    private static final String UPDATE = process("ProcessUpdate", DATABASE + "<DimensionID>Product</DimensionID>");

    private static final Target.Database SHOP = new Target.Database("Shop");
    private static final Command ADDED =
            new Command.Process(ProcessType.ADD, new Target.MeasureGroup("Shop", "Sales", "sale"));
    private static final Command UPDATED =
            new Command.Process(ProcessType.UPDATE, new Target.Dimension("Shop", "Product"));
    private static final List<Command> LOCKED = List.of(new Command.Lock("A1", SHOP));
    private static final List<Command> UNLOCKED = List.of(new Command.Unlock("A1"));

    private static Shop shop;
    private RecordingRunner runner;

    @BeforeAll
    static void open(@TempDir Path folder) {
        shop = new Shop(folder);
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @BeforeEach
    void forget() {
        runner = shop.commands();
        runner.commits.clear();
        runner.sessions.clear();
        runner.ended.clear();
        runner.outcome = commands -> List.of();
    }

    @Test
    void readsEachCommand() {
        Map.of(
                        process("ProcessFull", DATABASE),
                        new Command.Process(ProcessType.FULL, SHOP),
                        process("ProcessClear", partition("2024-01")),
                        new Command.Process(ProcessType.CLEAR, month("2024-01")),
                        merge(partition("a"), partition("2024-01")),
                        new Command.MergePartitions(List.of(month("a")), month("2024-01")),
                        "<Backup>" + OBJECT + "<File>a &amp; b.abf</File><Password/></Backup>",
                        new Command.Backup(SHOP, "a & b.abf", false, true),
                        "<Restore><File>a</File><DatabaseName>Shop</DatabaseName><AllowOverwrite>true</AllowOverwrite></Restore>",
                        new Command.Restore("a", Optional.of("Shop"), true),
                        "<ClearCache><Object>" + DATABASE + "<CubeID>Sales</CubeID></Object></ClearCache>",
                        new Command.ClearCache(new Target.Cube("Shop", "Sales")))
                .forEach((xml, command) -> {
                    assertThat(send("", xml).root().hasChildNodes()).isFalse();
                    assertThat(runner.commits.getLast()).containsExactly(command);
                });
    }

    @Test
    void refusesByNameBeforeAnythingRuns() {
        Map.ofEntries(
                        Map.entry(process("ProcessStructure", DATABASE), "ProcessStructure"),
                        Map.entry(process("ProcessUpdate", GROUP), "dimension only"),
                        Map.entry(process("ProcessClear", partition(" ")), "PartitionID of Object is empty"),
                        Map.entry(process("ProcessClear", GROUP + "<PartitionId/>"), "PartitionId"),
                        Map.entry(process("ProcessClear", DATABASE + "<PartitionID>a</PartitionID>"), "CubeID"),
                        Map.entry(ADD.replace("UseExisting", "Create"), "WriteBackTableCreation=Create"),
                        Map.entry(ADD.replace("<Type>", "<Bindings><Binding/></Bindings><Type>"), "Bindings"),
                        Map.entry("<ErrorConfiguration><KeyErrorLimit/></ErrorConfiguration>", "ErrorConfiguration"),
                        Map.entry("<Backup>" + OBJECT + "<File>a</File><Password>b</Password></Backup>", "Password"),
                        Map.entry("<Restore><File>a</File><Security>IgnoreSecurity</Security></Restore>", "Security"),
                        Map.entry(merge(partition("a"), partition("a")), "twice"),
                        Map.entry(merge(partition("a").replace("sale<", "x<"), partition("b")), "one measure group"),
                        Map.entry("<Parallel>" + ADD + "</Parallel>", "Parallel needs"),
                        Map.entry("<Statement/>", "Statement"),
                        Map.entry("<Alter/>", "Alter"))
                .forEach((xml, name) ->
                        assertThat(send("", separately(ADD + xml)).fault()).contains(name));
        assertThat(send("", "<Batch SkipVolatileObjects='true'/>").fault()).contains("SkipVolatileObjects");
        assertThat(send(shop.begin("<Roles>Barista</Roles>"), ADD).fault()).contains("only reads");
        assertThat(runner.commits).isEmpty();
    }

    @Test
    void commitsABatchAtOnceAndGivesARootForEachCommand() {
        runner.outcome = commands -> List.of("Rows were <kept>.");
        Reply reply = send(
                "",
                "<Batch ProcessAffectedObjects='true'><Parallel MaxParallel='2'>" + UPDATE + ADD
                        + "</Parallel></Batch>");
        assertThat(runner.commits).containsExactly(List.of(UPDATED, ADDED));
        assertThat(reply.all("results").getFirst().getNamespaceURI()).isEqualTo(Namespaces.MULTIPLE_RESULTS);
        assertThat(reply.all("root")).hasSize(2);
        assertThat(reply.attributes("Warning", "Description")).containsExactly("Rows were <kept>.");
    }

    @Test
    void goesOnAfterAFailureOutsideATransactionAndStillFaults() {
        failOn(UPDATED);
        assertThat(send("", separately(UPDATE + ADD)).fault())
                .contains("Command 1 of 2 failed: The source is down.", "succeeded: 1");
        assertThat(runner.commits).containsExactly(List.of(ADDED));
    }

    @Test
    void releasesTheLockOfABatchThatFails() {
        failOn(UPDATED);
        assertThat(send("", "<Batch>" + LOCK + ADD + UPDATE + "</Batch>").fault())
                .isEqualTo("The source is down.");
        assertThat(runner.commits).containsExactly(LOCKED, UNLOCKED);
    }

    @Test
    void runsATransactionUnderItsLockWhenItCommits() {
        String session = shop.begin("");
        for (String command : List.of("<BeginTransaction/>", LOCK, UPDATE, "<Batch>" + ADD + "</Batch>", UNLOCK)) {
            send(session, command).root();
        }
        assertThat(runner.commits).containsExactly(LOCKED);
        send(session, "<CommitTransaction/>").root();
        assertThat(runner.commits).containsExactly(LOCKED, List.of(UPDATED, ADDED), UNLOCKED);
        assertThat(runner.sessions).allMatch(session::contains);
        assertThat(send(session, "<CommitTransaction/>").fault()).contains("No transaction");
    }

    @Test
    void commitsNothingOfATransactionThatFailedOrWasRolledBack() {
        String session = shop.begin("");
        for (String command : List.of("<BeginTransaction/>", LOCK, ADD, "<RollbackTransaction/>")) {
            send(session, command).root();
        }
        send(session, "<BeginTransaction/>").root();
        send(session, ADD).root();
        assertThat(send(session, "<Process/>").fault()).contains("Type");
        assertThat(send(session, UPDATE).fault()).contains("earlier command");
        assertThat(send(session, "<CommitTransaction/>").fault()).contains("rolled back");
        assertThat(send("", separately("<BeginTransaction/>" + ADD)).fault()).contains("needs a session");
        assertThat(runner.commits).containsExactly(LOCKED, UNLOCKED);
    }

    @Test
    void commitsNothingAfterAnyRefusedRequestOfTheSession() {
        Map.of(
                        executing(UPDATE, "<EffectiveUserName>ann</EffectiveUserName>"),
                        "EffectiveUserName",
                        executing(UPDATE, "<Content>zz</Content>"),
                        "zz",
                        executing(UPDATE, "<Roles>Barista</Roles>"),
                        "only reads",
                        executing(UPDATE + UPDATE, ""),
                        "one element",
                        executing("<Process>", ""),
                        "cannot be read as XML",
                        "<Exekute/>",
                        "Discover or Execute")
                .forEach((body, reason) -> {
                    String session = shop.begin("");
                    send(session, "<BeginTransaction/>").root();
                    send(session, ADD).root();
                    assertThat(shop.call(session, body).fault()).contains(reason);
                    assertThat(send(session, "<CommitTransaction/>").fault()).contains("rolled back");
                });
        assertThat(runner.commits).isEmpty();
    }

    @Test
    void refusesACommandForAnotherCatalog() {
        assertThat(shop.call("", executing(ADD, "<Catalog>Other</Catalog>")).fault())
                .contains("no catalog Other");
        shop.call("", executing(UPDATE, "<Catalog>shop</Catalog>")).root();
        assertThat(runner.commits).containsExactly(List.of(UPDATED));
    }

    @Test
    void keepsALockThatTheSessionHeldBeforeABatch() {
        String session = shop.begin("");
        String batch = "<Batch>" + LOCK + ADD + "</Batch>";
        send(session, LOCK).root();
        send(session, batch).root();
        assertThat(runner.commits).endsWith(LOCKED, LOCKED, List.of(ADDED));
        send("", UNLOCK).root();
        send(session, batch).root();
        assertThat(runner.commits).endsWith(LOCKED, List.of(ADDED), UNLOCKED);
    }

    @Test
    void restoresUnderAnyCatalogIntoAStoreWithoutAModel(@TempDir Path folder) throws IOException {
        try (Store empty = Store.openOrCreate(folder)) {
            XmlaService service = new XmlaService(
                    empty,
                    new SemanticLayer(shop.store().engine()),
                    new MdxService(),
                    QueryContext::on,
                    QueryLimit.NONE,
                    runner);
            String request =
                    Shop.envelope("", executing("<Restore><File>a</File></Restore>", "<Catalog>Shop</Catalog>"));
            service.handle(request.getBytes(UTF_8), OutputStream.nullOutputStream(), new Cancellation());
        }
        assertThat(runner.commits).containsExactly(List.of(new Command.Restore("a", Optional.empty(), false)));
    }

    @Test
    void tellsTheRunnerWhenASessionEnds() {
        String session = shop.begin("");
        send(session, LOCK).root();
        assertThat(runner.ended).isEmpty();
        send(session.replace("<Session", "<EndSession"), "<Statement/>").root();
        assertThat(runner.ended).hasSize(1).isEqualTo(runner.sessions);
    }

    @Test
    void cancelStopsTheRestOfABatch() {
        String session = shop.begin("");
        runner.outcome = commands -> {
            shop.call(session, "<Execute><Command><Cancel/></Command></Execute>")
                    .root();
            return List.of();
        };
        assertThat(send(session, separately(UPDATE + ADD)).fault()).contains("cancelled", "No later command");
        assertThat(runner.commits).isEmpty();
    }

    private void failOn(Command failing) {
        runner.outcome = commands -> {
            if (commands.contains(failing)) {
                throw new LaminaException(ErrorCode.SOURCE_FAILED, "The source is down.");
            }
            return List.of();
        };
    }

    private static Reply send(String session, String command) {
        return shop.call(session, executing(command, ""));
    }

    private static String executing(String command, String properties) {
        String inEngine = command.replaceFirst("^<(\\w+)", "<$1 xmlns='" + Namespaces.ENGINE + "'");
        return "<Execute><Command>" + inEngine + "</Command><Properties><PropertyList>" + properties
                + "</PropertyList></Properties></Execute>";
    }

    private static String process(String type, String ids) {
        return "<Process><Type>" + type + "</Type><Object>" + ids
                + "</Object><WriteBackTableCreation>UseExisting</WriteBackTableCreation></Process>";
    }

    private static String separately(String commands) {
        return "<Batch Transaction='false'>" + commands + "</Batch>";
    }

    private static String merge(String source, String target) {
        return "<MergePartitions><Sources><Source>" + source + "</Source></Sources><Target>" + target
                + "</Target></MergePartitions>";
    }

    private static String partition(String id) {
        return GROUP + "<PartitionID>" + id + "</PartitionID>";
    }

    private static Target.Partition month(String id) {
        return new Target.Partition("Shop", "Sales", "sale", id);
    }
}
