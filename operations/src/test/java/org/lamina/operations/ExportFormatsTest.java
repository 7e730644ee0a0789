package org.lamina.operations;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lamina.engine.TestStore.row;
import static org.lamina.operations.export.ExportFormat.CSV;
import static org.lamina.operations.export.ExportFormat.PARQUET;

import java.io.ByteArrayOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lamina.engine.TestStore;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.export.ExportFormat;
import org.lamina.operations.export.TableExport;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

class ExportFormatsTest extends WarehouseFixture {
    private static final ZoneId ZONE = ZoneId.of("Europe/Zurich");
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            " a ",
            "\tb",
            "say \"no\"",
            "\"",
            "a quote after two words: \" and more",
            "x,y;z|",
            "one\ntwo",
            "\r",
            "\r\n",
            "\uFEFFmark",
            "NULL",
            "Total",
            "#",
            "\\",
            "\u00e9\ud83d\ude00");
    private static final List<Field> FIELDS = List.of(
            new Field("note", "text", random -> random.nextBoolean() ? oneOf(random, TEXTS) : "t" + whole(random)),
            new Field("flag", "boolean", Random::nextBoolean),
            new Field("small", "integer", random -> (int) whole(random)),
            new Field("large", "bigint", ExportFormatsTest::whole),
            decimal(1, 0),
            decimal(9, 3),
            decimal(10, 2),
            decimal(18, 18),
            decimal(19, 0),
            decimal(38, 10),
            new Field("ratio", "double", ExportFormatsTest::real),
            new Field("sold", "date", random -> LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_652_059))),
            new Field("seen", "timestamp", ExportFormatsTest::timestamp),
            new Field("product_id", "integer", random -> random.nextInt(-5, 500)));

    /** A column, and how to draw a value for it. */
    private record Field(String name, String type, Function<Random, Object> draw) {}

    @ParameterizedTest
    @EnumSource
    void duckDbReadsEveryTypeAsItIsStored(ExportFormat format) throws Exception {
        loadRandomRows();

        assertThat(duckDb("FROM " + reader(format))).isEqualTo(values(warehouse.latest(s -> s.table("t"))));
    }

    @Test
    void csvOfEveryTypeLoadsBack() {
        loadRandomRows();

        assertLoadsBack();
    }

    @Test
    void parquetHasTheDeclaredTypesWithStatisticsAndCompression() throws Exception {
        loadRandomRows();
        Path file = export(PARQUET);

        assertThat(duckDb("SELECT column_name, lower(column_type) FROM (DESCRIBE FROM '" + file + "')"))
                .isEqualTo(FIELDS.stream()
                        .map(field -> row(field.name(), field.type().replace("text", "varchar")))
                        .toList());
        for (Field field : FIELDS.subList(1, FIELDS.size())) {
            assertThat(duckDb("""
                            SELECT min(stats_min_value::%1$s), max(stats_max_value::%1$s), sum(stats_null_count)::BIGINT,
                                max(compression) FROM parquet_metadata('%2$s') WHERE path_in_schema = '%3$s'
                            """.formatted(field.type(), file, field.name())))
                    .isEqualTo(duckDb("SELECT min(%1$s), max(%1$s), count(*) - count(%1$s), 'ZSTD' FROM '%2$s'"
                            .formatted(field.name(), file)));
        }
    }

    @Test
    void csvIsSpelledPlainly() {
        deploy("n: integer, 'a, b': text, price: 'decimal(6,2)', ratio: double, seen: timestamp, flag: boolean", "");
        warehouse.load("t", """
                n,"a, b",price,ratio,seen,flag
                0,,-.05,2.50,2024-10-27T00:30:00Z,y
                -100000000,"",12,1e300,2024-10-27T01:30:00.120Z,
                """);

        assertThat(export(CSV)).content(UTF_8).isEqualTo("""
                n,"a, b",price,ratio,seen,flag
                0,,-0.05,2.5,2024-10-27 02:30:00,true
                -100000000,"",12.00,1.0E300,2024-10-27 02:30:00.12+01:00,
                """);
    }

    @Test
    void rowsThatTheLoaderWouldSkipOrRefuseLoadBack() throws Exception {
        deploy("name: text", "");
        warehouse.load("t", "name,other\nTotal,1\n,1\n\"\",1\n");

        assertThat(export(CSV)).content(UTF_8).isEqualTo("name,lamina_filler\n\"Total\",1\n,1\n\"\",1\n");
        assertThat(duckDb("SELECT name FROM " + reader(CSV)))
                .containsExactly(row("Total"), row((Object) null), row(""));
        assertLoadsBack();
    }

    @Test
    void aRowThatSpellsTheHeaderLoadsBack() {
        deploy("a: text, b: text", "");
        warehouse.load("t", "a,b\na,\n,b\n");
        assertThat(export(CSV)).content(UTF_8).startsWith("a,b\n");

        warehouse.load("t", "b,a,other\nb,a,1\n");
        assertLoadsBack();
    }

    @Test
    void emptyTextLoadsBackUnderNamesThatAllNeedQuotes() {
        deploy("'a,b': text, 'c\"d': integer", "");
        warehouse.load("t", "\"a,b\",\"c\"\"d\",other\n\"\",1,\n,2,\n");

        assertLoadsBack();
    }

    @Test
    void aColumnAddedLaterIsNull() throws Exception {
        deploy("n: integer", "");
        warehouse.load("t", "n,other\n7,1\n,1\n");
        deploy("n: integer, 'new.note': text, 'new.n': bigint", "");

        assertThat(duckDb("FROM " + reader(PARQUET))).containsExactly(row(7L, null, null), row(null, null, null));
        assertLoadsBack();
    }

    @ParameterizedTest
    @EnumSource
    void noRowsStillGiveTheColumns(ExportFormat format) throws Exception {
        deploy("n: integer, note: text", "");
        Path file = export(format);

        assertThat(duckDb("SELECT column_name FROM (DESCRIBE FROM '" + file + "')"))
                .containsExactly(row("n"), row("note"));
        assertThat(duckDb("FROM '" + file + "'")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void longTextsKeepTheirRows(ExportFormat format) throws Exception {
        deploy("n: integer, a: text, b: text, m: integer", "");
        warehouse.load(
                "t",
                IntStream.range(0, 40)
                        .mapToObj(n -> n + "," + "a".repeat(n * 5_000) + "," + "b".repeat(n % 3 * 200_000) + "," + n)
                        .collect(Collectors.joining("\n", "n,a,b,m\n", "")));

        assertThat(duckDb("FROM " + reader(format))).isEqualTo(values(warehouse.latest(s -> s.table("t"))));
    }

    /** The loader refuses them, so they are stored without it. */
    @ParameterizedTest
    @EnumSource
    void doublesThatAreNotFiniteAreKept(ExportFormat format) throws Exception {
        List<List<Object>> rows =
                List.of(row(1.5), row(Double.NaN), row(Double.NEGATIVE_INFINITY), row(Double.POSITIVE_INFINITY));
        try (TestStore store = new TestStore(folder.resolve("raw"), model("ratio: double", ""))) {
            TableSnapshot table = store.append("t", rows).context().snapshot().table("t");

            assertThat(duckDb("FROM '" + export(table, table.segments(), format) + "'"))
                    .isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheGivenSegmentsAreWrittenInTheirOrder(ExportFormat format) throws Exception {
        deploy("sold: date", "partition: sold");
        List.of("01", "02", "03").forEach(month -> warehouse.load("t", "sold\n2024-" + month + "-09\n"));
        TableSnapshot table = warehouse.latest(snapshot -> snapshot.table("t"));
        Path file =
                export(table, List.of(table.segments().get(2), table.segments().get(0)), format);

        assertThat(duckDb("SELECT month(sold) FROM '" + file + "'")).containsExactly(row(3L), row(1L));
    }

    @ParameterizedTest
    @EnumSource
    void aCancelledExportStopsUnfinished(ExportFormat format) {
        deploy("n: integer", "");
        warehouse.load("t", "n\n1\n");
        TableSnapshot table = warehouse.latest(snapshot -> snapshot.table("t"));
        Cancellation cancellation = new Cancellation();
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        assertThatThrownBy(() ->
                        write(table, table.segments(), format, out, cancellation, _ -> cancellation.cancel("Stop")))
                .isInstanceOf(LaminaException.class)
                .hasMessage("Stop");
        assertThat(out.toString(UTF_8)).isEqualTo(format == CSV ? "n\n" : "PAR1");
    }

    @ParameterizedTest
    @EnumSource
    void aFailureOfTheStreamIsThrown(ExportFormat format) {
        deploy("n: integer", "");
        warehouse.load("t", "n\n1234567\n");
        TableSnapshot table = warehouse.latest(snapshot -> snapshot.table("t"));
        OutputStream full = new OutputStream() {
            private int room = 5;

            @Override
            public void write(int b) throws IOException {
                if (room-- <= 0) {
                    throw new IOException("Disk full");
                }
            }
        };

        assertThatThrownBy(() -> write(table, table.segments(), format, full, new Cancellation(), _ -> {}))
                .isInstanceOf(IOException.class)
                .hasMessage("Disk full");
    }

    private static String model(String columns, String settings) {
        return """
                name: Export
                timezone: %s
                tables:
                  product: {key: id, columns: {id: integer}}
                  t: {columns: {%2$s}, %3$s}
                  copy: {columns: {%2$s}, %3$s}
                """.formatted(ZONE, columns, settings);
    }

    private void deploy(String columns, String settings) {
        warehouse.deploy(model(columns, settings));
    }

    /** Enough blocks for several rounds, in segments of one row and of many. */
    private void loadRandomRows() {
        deploy(join(FIELDS, field -> field.name() + ": '" + field.type() + "'"), "references: {product_id: product}");
        Random random = new Random(7);
        for (int rows : new int[] {10_000, 1, 2, 3, 4, 5, 6, 7, 300}) {
            StringBuilder csv = new StringBuilder(join(FIELDS, Field::name));
            for (int row = 0; row < rows; row++) {
                csv.append('\n')
                        .append(join(
                                FIELDS,
                                field -> random.nextInt(8) == 0
                                        ? ""
                                        : '"'
                                                + field.draw()
                                                        .apply(random)
                                                        .toString()
                                                        .replace("\"", "\"\"")
                                                + '"'));
            }
            warehouse.load("t", csv.toString());
        }
    }

    private void assertLoadsBack() {
        try {
            warehouse.load("copy", Files.readString(export(CSV)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        assertThat(storedRows("copy")).isNotEmpty().isEqualTo(storedRows("t"));
    }

    /** Sorted, and with the pass through a repeated hour, which a timestamp's value does not show. */
    private List<String> storedRows(String name) {
        TableSnapshot table = warehouse.latest(snapshot -> snapshot.table(name));
        return rows(
                        table,
                        (column, stored) ->
                                column.coded() ? "<" + table.decode(column, stored) + (stored == 0) : stored)
                .stream()
                .map(Object::toString)
                .sorted()
                .toList();
    }

    private static List<List<Object>> values(TableSnapshot table) {
        return rows(table, table::decode);
    }

    private static List<List<Object>> rows(TableSnapshot table, BiFunction<StoredColumn, Long, Object> decode) {
        List<List<Object>> rows = new ArrayList<>();
        for (Segment segment : table.segments()) {
            IntStream.range(0, segment.rows())
                    .forEach(row -> rows.add(table.columns().stream()
                            .map(column ->
                                    decode.apply(column, segment.column(column).get(row)))
                            .toList()));
        }
        return rows;
    }

    private Path export(ExportFormat format) {
        return warehouse.latest(
                snapshot -> export(snapshot.table("t"), snapshot.table("t").segments(), format));
    }

    private Path export(TableSnapshot table, List<Segment> segments, ExportFormat format) {
        Path file = folder.resolve(format == CSV ? "rows.csv" : "rows.parquet");
        List<Long> progress = new ArrayList<>(List.of(0L));
        try (FileOutputStream out = new FileOutputStream(file.toFile())) {
            long rows = write(table, segments, format, out, new Cancellation(), progress::add);
            assertThat(rows)
                    .isEqualTo(segments.stream().mapToLong(Segment::rows).sum());
            assertThat(progress).isSorted().endsWith(rows);
            assertThat(out.getChannel().isOpen()).isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    private long write(
            TableSnapshot table,
            List<Segment> segments,
            ExportFormat format,
            OutputStream out,
            Cancellation cancellation,
            LongConsumer rowsDone)
            throws IOException {
        return TableExport.write(table, segments, ZONE, format, out, warehouse.engine(), cancellation, rowsDone);
    }

    /** Exports the table, and returns what reads the file in DuckDB. */
    private String reader(ExportFormat format) {
        String types = warehouse.latest(snapshot ->
                join(snapshot.table("t").columns(), column -> "'" + column.name() + "': '" + column.type() + "'"));
        return format == CSV
                ? "read_csv('" + export(CSV) + "', allow_quoted_nulls = false, types = {" + types + "})"
                : "read_parquet('" + export(PARQUET) + "')";
    }

    private static List<List<Object>> duckDb(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(
                            switch (result.getObject(column)) {
                                case Integer number -> number.longValue();
                                case Timestamp _ -> result.getObject(column, LocalDateTime.class);
                                case null, default -> result.getObject(column);
                            });
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static Field decimal(int precision, int scale) {
        return new Field(
                "d" + precision,
                "decimal(" + precision + "," + scale + ")",
                random -> BigDecimal.valueOf(whole(random))
                        .remainder(BigDecimal.TEN.pow(precision))
                        .movePointLeft(scale)
                        .toPlainString());
    }

    /** Of any length, and often at an edge. */
    private static long whole(Random random) {
        long magnitude = switch (random.nextInt(4)) {
            case 0 -> Math.powExact(10L, random.nextInt(19)) - random.nextInt(2);
            case 1 -> oneOf(random, List.of(Long.MAX_VALUE, 1L << 31, (1L << 31) - 1));
            default -> random.nextLong() >>> random.nextInt(1, 64);
        };
        return random.nextBoolean() ? magnitude : -magnitude;
    }

    private static double real(Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> oneOf(random, List.of(Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, 0.1 + 0.2));
            case 1 -> Math.scalb(random.nextGaussian(), random.nextInt(-1000, 1000));
            default -> (double) whole(random) / Math.pow(10, random.nextInt(7));
        };
    }

    /** In any year, around the hour that the clocks repeat, or in the one that they skip. */
    private static Object timestamp(Random random) {
        long micros = random.nextLong(3 * 3_600_000_000L);
        return switch (random.nextInt(3)) {
            case 0 -> LocalDate.of(2024, 10, 27).atStartOfDay().plus(micros, ChronoUnit.MICROS) + "Z";
            case 1 -> LocalDate.of(2024, 3, 31).atTime(2, random.nextInt(60));
            default ->
                LocalDate.ofYearDay(random.nextInt(1, 10_000), 365)
                        .atStartOfDay()
                        .plus(8 * micros, ChronoUnit.MICROS);
        };
    }

    private static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static <T> String join(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(","));
    }
}
