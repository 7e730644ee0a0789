package org.lamina.loader.archive;

import static java.util.Objects.requireNonNull;

import com.google.common.net.PercentEscaper;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.lamina.engine.query.Cancellation;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.rows.PackedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.Store;
import org.lamina.store.file.Disk;
import org.lamina.store.snapshot.Snapshot;
import org.lamina.store.snapshot.TableSnapshot;

/** Writes one month of a snapshot as an archive. The same rows give the same file, so a retry leaves no second one. */
public final class ArchiveWriter {
    private static final int SEAL_DIGITS_IN_NAME = 12;

    private final Map<TableSnapshot, List<Rows>> sections = new LinkedHashMap<>();
    private final ArchiveHeader header;
    private final Cancellation cancellation;

    public ArchiveWriter(Store store, Snapshot snapshot, String table, YearMonth month, Cancellation cancellation) {
        TableSnapshot facts = snapshot.table(table);
        List<Rows> rows = facts.segmentsOf(month).stream()
                .map(segment -> PackedRows.of(segment, facts.columns()))
                .toList();
        if (count(rows) >= Integer.MAX_VALUE) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED, "An archive holds fewer than " + Integer.MAX_VALUE + " facts.");
        }
        sections.put(facts, rows);
        sections.putAll(ReferencedRows.of(snapshot, facts, rows));
        this.cancellation = cancellation;
        this.header = new ArchiveHeader(
                month,
                snapshot.model().timezone(),
                sections.entrySet().stream()
                        .map(each -> new ArchiveHeader.Section(
                                each.getKey().name(), each.getKey().table().columns(), count(each.getValue())))
                        .toList(),
                facts.table().key().isEmpty()
                        ? BatchNotes.provenances(kind -> store.notes(snapshot, table, kind), batchesOf(rows)::contains)
                        : List.of());
    }

    /** How the name of every archive of this month starts. */
    public static String namePrefix(String table, YearMonth month) {
        return fileName(table) + "-" + month + "-";
    }

    /** A table's name as part of a file's, where it cannot lead to another folder. */
    public static String fileName(String table) {
        return new PercentEscaper("_-", false).escape(table);
    }

    /** Writes a file, reads it back and compares it with the store. Returns its record under the name that it is to get. */
    public ArchivedMonth write(Disk disk, Path part) throws IOException {
        String seal = ArchiveFile.FORMAT.write(disk, part, this::writeContent);
        compareWith(ArchiveFile.open(part));
        Path file = part.resolveSibling(namePrefix(header.facts().table(), header.month())
                + seal.substring(0, SEAL_DIGITS_IN_NAME)
                + ArchiveFile.SUFFIX);
        return new ArchivedMonth(
                header.month(),
                ArchivedMonth.State.ARCHIVED,
                header.facts().rows(),
                Files.size(part),
                seal,
                file.toString());
    }

    private void writeContent(OutputStream stream) throws IOException {
        DataOutputStream out = new DataOutputStream(stream);
        header.write(out);
        for (TableSnapshot table : sections.keySet()) {
            for (Iterator<ValueBlock> blocks = blocks(table); blocks.hasNext(); ) {
                blocks.next().write(out);
            }
        }
    }

    private void compareWith(ArchiveFile file) throws IOException {
        LaminaException differs =
                ArchiveFile.FORMAT.damaged(file.path(), "it reads back differently from what was written");
        if (!file.header().equals(header)) {
            throw differs;
        }
        try (ArchiveFile.Blocks read = file.new Blocks()) {
            for (TableSnapshot table : sections.keySet()) {
                Iterator<ValueBlock> stored = blocks(table);
                read.forEachOfSection(block -> {
                    if (!block.hasSameValuesAs(stored.next())) {
                        throw differs;
                    }
                });
            }
        }
    }

    /** Each is made only when it is asked for. */
    private Iterator<ValueBlock> blocks(TableSnapshot table) {
        record Start(Rows rows, int row) {}
        return requireNonNull(sections.get(table)).stream()
                .flatMap(rows -> IntStream.iterate(0, row -> row < rows.count(), row -> row + ValueBlock.MOST_ROWS)
                        .mapToObj(row -> new Start(rows, row)))
                .toList()
                .stream()
                .map(start -> {
                    cancellation.check();
                    return ValueBlock.of(table, start.rows(), start.row());
                })
                .iterator();
    }

    private static LongSet batchesOf(List<Rows> runs) {
        LongSet numbers = new LongOpenHashSet();
        runs.forEach(run -> LongStream.of(run.readAll(run.width() - 1)).forEach(numbers::add));
        return numbers;
    }

    private static long count(List<Rows> runs) {
        return runs.stream().mapToLong(Rows::count).sum();
    }
}
