package org.lamina.operations.feed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.IoFailures;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.operations.run.Run;
import org.lamina.operations.run.Services;
import org.lamina.operations.run.Words;

/** The files that feed one table: those that its glob matches, after those that have been filed away. */
final class InputFiles {
    private final Table table;
    private final Run run;
    private final List<Table> tables;
    private final Path home;
    private final Optional<FiledInputs> filed;
    private final List<FiledInputs> filedOfAllTables;
    private Map<Path, CsvFile> arrived = Map.of();

    InputFiles(Table table, Run run) {
        Services services = run.services();
        this.table = table;
        this.run = run;
        this.tables = services.tables(List.of());
        this.home = services.latest(snapshot -> snapshot.deployed().file().home());
        this.filed = FiledInputs.of(table, services);
        this.filedOfAllTables = tables.stream()
                .flatMap(each -> FiledInputs.of(each, services).stream())
                .toList();
        filed.ifPresent(FiledInputs::requireAllowed);
    }

    /** In the order in which they apply. */
    List<RowSource> find() {
        FileGlob glob = globOf(table).orElseThrow();
        arrived = new LinkedHashMap<>();
        glob.find().stream()
                // A glob may be there to read another table's filed files.
                .filter(file ->
                        filedOfAllTables.stream().noneMatch(each -> each.holds(file) && !each.holds(glob.folder())))
                .forEach(file -> arrived.put(file, new CsvFile(file, glob.name(file))));
        Set<String> names = arrived.values().stream().map(CsvFile::name).collect(Collectors.toSet());
        List<RowSource> sources =
                new ArrayList<>(filed.map(each -> each.sources(names)).orElse(List.of()));
        sources.addAll(arrived.values());
        return sources;
    }

    /** Files away what {@link #find} last found, once that is loaded. */
    void fileAway() {
        if (filed.isEmpty() || arrived.isEmpty()) {
            return;
        }
        Set<Path> shared = tables.stream()
                .filter(other -> !other.name().equals(table.name()))
                .flatMap(other -> globOf(other).stream())
                .flatMap(glob -> glob.find().stream())
                .filter(arrived::containsKey)
                .collect(Collectors.toCollection(TreeSet::new));
        shared.forEach(
                file -> run.report(table.name() + ": " + file + " feeds another table too, so it stays where it is."));
        List<Path> loaded = arrived.entrySet().stream()
                .filter(file -> !shared.contains(file.getKey())
                        && Files.exists(file.getKey())
                        && file.getValue().isUnchanged())
                .map(Map.Entry::getKey)
                .toList();
        try {
            if (!loaded.isEmpty()) {
                run.report(table.name() + ": moved " + Words.count(loaded.size(), "loaded file") + " to "
                        + filed.get().file(loaded) + ".");
            }
        } catch (IOException e) {
            throw IoFailures.cannot("move the loaded files of table " + table.name(), e);
        }
    }

    private Optional<FileGlob> globOf(Table fed) {
        return fed.feed()
                .flatMap(feed -> feed instanceof Feed.FromFiles files
                        ? Optional.of(new FileGlob(files.glob(), home))
                        : Optional.empty());
    }
}
