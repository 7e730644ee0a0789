package org.lamina.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.io.Resources;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.operations.request.Request;

/**
 * A small warehouse of products, sales with a key and refunds without one. It draws random steps, writes their files,
 * and carries them out in DuckDB, which then knows the right answers.
 */
public final class Shop implements AutoCloseable {
    public static final List<String> FACT_TABLES = List.of("sale", "refund");

    /** Between them they notice a change to any table. */
    public static final List<String> QUERIES =
            FACT_TABLES.stream().map(table -> """
                    SELECT f.made_on, p.brand, count(*), sum(f.amount), max(f.amount), count(DISTINCT f.customer)
                    FROM %s f LEFT JOIN product p ON f.product_id = p.product_id
                    GROUP BY f.made_on, p.brand""".formatted(table)).toList();

    private static final int PRODUCTS = 40;

    private final DuckDb duckDb = DuckDb.inMemory();
    private final Deque<String> refundBatches = new ArrayDeque<>();
    private final Path incoming;
    private final SplittableRandom random;
    private final int rowsPerLoad;
    private final int months;
    private int batches;

    public Shop(Path incoming, long seed, int rowsPerLoad, int months) throws SQLException {
        this.incoming = incoming;
        this.random = new SplittableRandom(seed);
        this.rowsPerLoad = rowsPerLoad;
        this.months = months;
        duckDb.execute("CREATE TABLE product (product_id integer, brand text)");
        for (String table : FACT_TABLES) {
            duckDb.execute(
                    "CREATE TABLE " + table
                            + " (id bigint, made_on date, product_id integer, customer text, amount decimal(12, 2), batch text)");
        }
    }

    public Request deployment() throws IOException {
        String model = Resources.toString(Resources.getResource(Shop.class, "shop.yaml"), UTF_8);
        return new Request.Deploy(incoming.resolve("shop.yaml"), model, false, false);
    }

    /** The tables stay small however many steps there are. */
    public Step anyChange() throws IOException, SQLException {
        return switch (random.nextInt(8)) {
            case 0 -> changeProducts();
            case 1, 2 -> upsertSales();
            case 3 -> deleteSales();
            case 4 -> replaceDayOfSales();
            default -> refundBatches.size() > random.nextInt(2, 8) ? unloadRefunds() : appendRefunds();
        };
    }

    /** Some products are new, and may have been sold already. Others move to another brand. */
    public Step changeProducts() throws IOException, SQLException {
        Step step = write(
                Step.Action.UPSERT,
                "product",
                "product_id,brand",
                random.ints(0, PRODUCTS).distinct().limit(PRODUCTS / 4).boxed().toList().stream()
                        .map(id -> id + ",brand " + random.nextInt(4)));
        return replace(step, "product_id");
    }

    /** Some sales are new, and others change and may move to another month. */
    public Step upsertSales() throws IOException, SQLException {
        return replace(writeFacts(Step.Action.UPSERT, "sale", this::anyDay), "id");
    }

    public Step deleteSales() throws IOException, SQLException {
        Step step = write(Step.Action.DELETE, "sale", "id", ids().map(Object::toString));
        delete(step, "id");
        return step;
    }

    public Step replaceDayOfSales() throws IOException, SQLException {
        LocalDate day = anyDay();
        Step step = writeFacts(Step.Action.REPLACE_DAYS, "sale", () -> day);
        delete(step, "made_on");
        return replace(step, "id");
    }

    public Step appendRefunds() throws IOException, SQLException {
        Step step = writeFacts(Step.Action.APPEND, "refund", this::anyDay);
        refundBatches.add(step.batch());
        return insert(step);
    }

    /** Takes out the oldest batch. */
    public Step unloadRefunds() throws SQLException {
        Step step = new Step(Step.Action.UNLOAD, "refund", refundBatches.remove());
        duckDb.execute("DELETE FROM refund WHERE batch = '" + step.batch() + "'");
        return step;
    }

    /** To each of the {@link #QUERIES}, after all the steps drawn so far. */
    public List<Answer> answers() throws SQLException {
        List<Answer> answers = new ArrayList<>();
        for (String query : QUERIES) {
            answers.add(duckDb.ask(query));
        }
        return answers;
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }

    private Step writeFacts(Step.Action action, String table, Supplier<LocalDate> days) throws IOException {
        return write(
                action,
                table,
                "id,made_on,product_id,customer,amount,batch",
                ids().map(id -> Joiner.on(',')
                        .join(
                                id,
                                days.get(),
                                random.nextInt(PRODUCTS + 2),
                                "customer " + random.nextInt(20 * rowsPerLoad),
                                BigDecimal.valueOf(random.nextInt(1_000_000), 2),
                                batchName())));
    }

    private Step write(Step.Action action, String table, String header, Stream<String> rows) throws IOException {
        Step step = new Step(action, table, batchName());
        Files.write(step.file(incoming), Stream.concat(Stream.of(header), rows).toList());
        batches++;
        return step;
    }

    private String batchName() {
        return "batch-" + batches;
    }

    private Stream<Integer> ids() {
        return random.ints(0, 8 * rowsPerLoad).distinct().limit(rowsPerLoad).boxed().toList().stream();
    }

    private LocalDate anyDay() {
        return LocalDate.of(2024, 1 + random.nextInt(months), 1 + random.nextInt(3));
    }

    private Step replace(Step step, String key) throws SQLException {
        delete(step, key);
        return insert(step);
    }

    private void delete(Step step, String column) throws SQLException {
        duckDb.execute("DELETE FROM %1$s WHERE %2$s::text IN (SELECT %2$s FROM %3$s)"
                .formatted(step.table(), column, rows(step)));
    }

    private Step insert(Step step) throws SQLException {
        duckDb.execute("INSERT INTO " + step.table() + " FROM " + rows(step));
        return step;
    }

    private String rows(Step step) {
        return DuckDb.csvAsText(step.file(incoming));
    }
}
