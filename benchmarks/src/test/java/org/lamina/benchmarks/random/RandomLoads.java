package org.lamina.benchmarks.random;

import com.google.common.collect.Iterables;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lamina.benchmarks.peer.DuckDb;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;

/** Makes the same random changes in Lamina and in DuckDB, which both read the same files. */
final class RandomLoads {
    private final Dice dice;
    private final RandomModel model;
    private final Lamina lamina;
    private final DuckDb duckDb;
    private final Path folder;
    private final List<String> history = new ArrayList<>();
    private final List<Integer> appendedBatches = new ArrayList<>();

    RandomLoads(Dice dice, RandomModel model, Lamina lamina, DuckDb duckDb, Path folder) throws SQLException {
        this.dice = dice;
        this.model = model;
        this.lamina = lamina;
        this.duckDb = duckDb;
        this.folder = folder;
        for (RandomTable table : Iterables.concat(model.lookups, List.of(model.facts))) {
            duckDb.execute("CREATE TABLE %s (%s, batch integer)"
                    .formatted(
                            table.name(),
                            each(
                                    table,
                                    field -> field.name() + " " + field.type().sql())));
        }
    }

    /** What has been done so far, a line a step. */
    String history() {
        return String.join("\n", history);
    }

    /** Most members arrive before the facts, and the others later or never. */
    void begin() throws IOException, SQLException {
        lamina.run(Operation.Deploy.of(Files.writeString(folder.resolve("model.yaml"), model.yaml())))
                .orThrow();
        for (RandomTable table : model.lookups) {
            if (!dice.oneIn(8)) {
                load(table, "upsert", table.keys() * 9 / 10);
            }
        }
        load(model.facts, model.facts.keyed() ? "upsert" : "append", model.facts.keys() / 2);
    }

    void change() throws IOException, SQLException {
        RandomTable facts = model.facts;
        int rows = dice.between(1, facts.keys() / dice.oneOf(List.of(2, 10, 30)));
        switch (dice.between(0, 9)) {
            case 0, 1 -> run(new Operation.Merge(facts.name(), null));
            case 2, 3, 4 -> changeLookup(dice.oneOf(model.lookups));
            case 5 -> takeOut(rows);
            case 6 -> load(facts, dice.oneIn(4) || !hasOwnPartition() ? "replace" : "replace-days", rows);
            default -> load(facts, facts.keyed() ? "upsert" : "append", rows);
        }
    }

    private boolean hasOwnPartition() {
        return model.partition.filter(attribute -> attribute.via().isEmpty()).isPresent();
    }

    private void changeLookup(RandomTable table) throws IOException, SQLException {
        if (dice.oneIn(8)) {
            run(new Operation.Merge(table.name(), null));
        } else {
            load(
                    table,
                    dice.oneOf("upsert", "upsert", "upsert", "delete", "replace"),
                    dice.between(1, dice.oneIn(2) ? 2 : table.keys()));
        }
    }

    private void takeOut(int rows) throws IOException, SQLException {
        if (model.facts.keyed()) {
            load(model.facts, "delete", rows);
        } else if (!appendedBatches.isEmpty()) {
            int batch = appendedBatches.remove(/* index */ dice.between(0, appendedBatches.size() - 1));
            run(new Operation.Unload(model.facts.name(), "b" + batch));
            duckDb.execute("DELETE FROM fact WHERE batch = " + batch);
        }
    }

    private void load(RandomTable table, String mode, int rows) throws IOException, SQLException {
        int batch = history.size();
        Path file = write(table, rows, mode.equals("replace-days"), folder.resolve(batch + ".csv"));
        history.add("load " + table.name() + " " + file.getFileName() + " --mode " + mode);
        lamina.run(Operation.Load.of(table.name(), lamina.attach(file))
                        .withMode(mode)
                        .withBatch("b" + batch))
                .orThrow();
        duckDb.execute("CREATE OR REPLACE TABLE arrived AS SELECT " + each(table, this::converted) + " FROM "
                + DuckDb.csvAsText(file));
        duckDb.execute("DELETE FROM " + table.name() + " WHERE " + replaced(table, mode));
        if (!mode.equals("delete")) {
            duckDb.execute("INSERT INTO " + table.name() + " SELECT *, " + batch + " FROM arrived");
        }
        if (mode.equals("append")) {
            appendedBatches.add(batch);
        }
    }

    private String replaced(RandomTable table, String mode) {
        String sameKey = table.keyed() ? "id IN (SELECT id FROM arrived)" : "false";
        return switch (mode) {
            case "replace" -> "true";
            case "replace-days" ->
                sameKey
                        + " OR %1$s::date IN (SELECT %1$s::date FROM arrived)"
                                .formatted(model.partition.orElseThrow().path());
            default -> sameKey;
        };
    }

    private String converted(RandomTable.Field field) {
        String cast = field.name() + "::" + field.type().sql();
        return (field.type() == ColumnType.TIMESTAMP
                        ? "CASE WHEN %1$s LIKE '%%T%%' THEN timezone('%2$s', %1$s::timestamptz) ELSE %3$s END"
                                .formatted(field.name(), model.zone, cast)
                        : cast)
                + " AS " + field.name();
    }

    /** The columns of a file differ in how many NULLs they have, and come in any order. */
    private Path write(RandomTable table, int rows, boolean needsDays, Path file) throws IOException {
        List<RandomTable.Field> fields =
                dice.some(table.fields().size(), table.fields().size(), table.fields());
        List<Integer> nullsInTen = fields.stream()
                .map(field ->
                        needsDays && field.type().isMoment() ? 0 : dice.oneOf(List.of(0, 0, 0, 0, 1, 1, 1, 5, 10)))
                .toList();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.NON_EMPTY).build(file)) {
            csv.writeRecord(fields.stream().map(RandomTable.Field::name).toList());
            for (int key : dice.some(
                    rows, rows, IntStream.range(0, table.keys()).boxed().toList())) {
                String[] cells = new String[fields.size()];
                for (int column = 0; column < cells.length; column++) {
                    RandomTable.Field field = fields.get(column);
                    if (field.equals(table.key())) {
                        cells[column] = field.type().key(key);
                    } else if (dice.between(1, 10) > nullsInTen.get(column)) {
                        cells[column] = cell(new Attribute(List.of(), table, field));
                    }
                }
                csv.writeRecord(cells);
            }
        }
        return file;
    }

    private String cell(Attribute column) {
        String value = column.draw(dice);
        boolean zoned = column.type() == ColumnType.TIMESTAMP && dice.oneIn(2) && !value.startsWith("1969");
        return zoned ? value.replace(' ', 'T') + dice.oneOf("Z", "+05:45", "-03:30", "+14:00") : value;
    }

    private void run(Operation operation) {
        history.add(operation.toString());
        lamina.run(operation).orThrow();
    }

    private static String each(RandomTable table, Function<RandomTable.Field, String> text) {
        return table.fields().stream().map(text).collect(Collectors.joining(", "));
    }
}
