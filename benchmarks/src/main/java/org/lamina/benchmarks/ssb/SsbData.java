package org.lamina.benchmarks.ssb;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The benchmark's tables as CSV files in a folder. A scale and a seed always give the same bytes. */
public record SsbData(Scale scale, long seed, Path folder) {
    /** Each scale and seed has a folder of its own under the work folder. */
    public static SsbData under(Path work, Scale scale, long seed) {
        return new SsbData(scale, seed, work.toAbsolutePath().resolve("ssb-" + scale + "-" + seed));
    }

    /** Writes the model and whichever files are missing. */
    public void generate() throws IOException {
        Files.createDirectories(folder);
        Files.writeString(modelFile(), SsbModel.yaml(false));
        Stream.concat(
                        SsbTable.DIMENSIONS.stream().<Runnable>map(table -> () -> dimensionFile(table)),
                        months().<Runnable>map(month -> () -> monthFile(month)))
                .toList()
                .parallelStream()
                .forEach(Runnable::run);
    }

    public Path modelFile() {
        return folder.resolve("model.yaml");
    }

    /** A table's files, written if missing. Those of lineorder are one a month, in date order. */
    public List<Path> files(SsbTable table) {
        return table == SsbTable.LINEORDER ? months().map(this::monthFile).toList() : List.of(dimensionFile(table));
    }

    /** The order lines of a range of days, both ends included, in one file that is written if missing. */
    public Path orderLines(LocalDate first, LocalDate last) {
        return orderLines("days-" + first + "-" + last, first, last);
    }

    private static Stream<YearMonth> months() {
        return Stream.iterate(
                YearMonth.from(Scale.FIRST_DAY),
                month -> !month.atDay(1).isAfter(Scale.LAST_ORDER_DAY),
                month -> month.plusMonths(1));
    }

    private Path monthFile(YearMonth month) {
        LocalDate last = Collections.min(List.of(month.atEndOfMonth(), Scale.LAST_ORDER_DAY));
        return orderLines("lineorder-" + month, month.atDay(1), last);
    }

    private Path orderLines(String name, LocalDate first, LocalDate last) {
        return writeIfMissing(name, out -> {
            StringBuilder text = new StringBuilder(String.join(",", SsbTable.LINEORDER.columnNames()) + "\n");
            for (LocalDate day = first; !day.isAfter(last); day = day.plusDays(1)) {
                OrderLines.append(scale, seed, day, text);
                out.write(text.toString().getBytes(UTF_8));
                text.setLength(0);
            }
        });
    }

    private Path dimensionFile(SsbTable table) {
        return writeIfMissing(table.tableName(), out -> {
            try (CsvWriter csv =
                    CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
                csv.writeRecord(table.columnNames());
                rows(table)
                        .forEach(row -> csv.writeRecord(
                                row.stream().map(Object::toString).toList()));
            }
        });
    }

    private Stream<List<Object>> rows(SsbTable table) {
        SplittableRandom random = Draws.stream(seed, table, 0);
        return switch (table) {
            case DATES -> DateRows.all();
            case CUSTOMER ->
                IntStream.rangeClosed(1, scale.customers()).mapToObj(key -> DimensionRows.customer(key, random));
            case SUPPLIER ->
                IntStream.rangeClosed(1, scale.suppliers()).mapToObj(key -> DimensionRows.supplier(key, random));
            case PART -> IntStream.rangeClosed(1, scale.parts()).mapToObj(key -> DimensionRows.part(key, random));
            case LINEORDER -> throw new IllegalArgumentException("Not a dimension: " + table);
        };
    }

    private interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** A file gets its name only once it is whole, so that an interrupted run leaves nothing to be reused. */
    private Path writeIfMissing(String name, Content content) {
        Path file = folder.resolve(name + ".csv");
        if (Files.exists(file)) {
            return file;
        }
        try {
            Path partial = Files.createDirectories(folder).resolve(name + ".partial");
            try (OutputStream out = Files.newOutputStream(partial)) {
                content.writeTo(out);
            }
            return Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
