package org.lamina.operations.verify;

import static java.util.Objects.requireNonNull;

import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Run;
import org.lamina.store.catalog.FileEntry;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * The files of a table that are missing, cut or altered.
 *
 * @param problems a line for each file
 */
record Damage(Table table, List<FileEntry> files, List<String> problems) {
    /** Reads every file from the disk again. */
    static Damage find(TableSnapshot table, Run run) {
        List<FileEntry> files = table.files();
        @Nullable String[] problems = new String[files.size()];
        AtomicInteger checked = new AtomicInteger();
        run.services().engine().runAll(files.size(), index -> {
            run.cancellation().check();
            run.progress("check files of " + table.name(), 0, (double) checked.incrementAndGet() / files.size());
            try {
                run.services().store().verify(files.get(index));
            } catch (LaminaException e) {
                if (e.code() != ErrorCode.STORE_DAMAGED) {
                    throw e;
                }
                problems[index] = table.name() + " (" + content(files.get(index)) + "): " + e.getMessage();
            }
        });
        List<Integer> damaged = IntStream.range(0, files.size())
                .filter(index -> problems[index] != null)
                .boxed()
                .toList();
        return new Damage(
                table.table(),
                damaged.stream().map(files::get).toList(),
                damaged.stream().map(index -> requireNonNull(problems[index])).toList());
    }

    /** The months that have damaged rows. */
    List<Optional<YearMonth>> months() {
        return files.stream()
                .flatMap(file -> file.role() instanceof FileEntry.Rows rows ? Stream.of(rows.month()) : Stream.empty())
                .distinct()
                .toList();
    }

    /** Only aggregates can be made again without it. */
    boolean needsSource() {
        return !files.stream().allMatch(file -> file.role() instanceof FileEntry.Summary);
    }

    /** Whether mending it would take the facts of an archived month, or lose what stands for them. */
    boolean concernsArchives(TableSnapshot stored) {
        Stream<Segment> standIns = stored.outlines().stream()
                .flatMap(outline -> Stream.concat(Stream.of(outline), stored.aggregates(outline).stream()));
        return (hasDictionary() && !stored.outlines().isEmpty())
                || Stream.concat(standIns, stored.held().stream()).anyMatch(file -> files.contains(file.entry()));
    }

    /** Without it, none of the table's rows can be read. */
    boolean hasDictionary() {
        return files.stream().anyMatch(file -> file.role() instanceof FileEntry.Codes);
    }

    private static String content(FileEntry file) {
        return switch (file.role()) {
            case FileEntry.Rows rows ->
                "rows" + rows.month().map(month -> " of " + month).orElse("");
            case FileEntry.Outline outline -> "the outline of " + outline.month();
            case FileEntry.Held held -> "rows held for " + held.month();
            case FileEntry.Codes _ -> "a dictionary";
            case FileEntry.Summary _ -> "an aggregate";
        };
    }
}
