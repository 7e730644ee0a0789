package org.lamina.benchmarks.soak;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.lamina.loader.csv.CsvFile;
import org.lamina.loader.request.LoadMode;
import org.lamina.operations.request.Request;

/**
 * One thing that a scheduler asks for. Asking again after a failure is always right.
 *
 * @param batch names the load or the unload, and its file
 */
public record Step(Action action, String table, String batch) {
    /** The operations that change a store's files. */
    public enum Action {
        APPEND,
        UPSERT,
        REPLACE_DAYS,
        DELETE,
        UNLOAD,
        MERGE,
        CLEAN_UP
    }

    public static Step merge(String table) {
        return new Step(Action.MERGE, table, "");
    }

    /** Keeps only the latest snapshot, so that files are deleted from under any reader that has not pinned them. */
    public static Step cleanUp() {
        return new Step(Action.CLEAN_UP, "", "");
    }

    static Step parse(String line) {
        List<String> words = Splitter.on(' ').splitToList(line);
        return new Step(Action.valueOf(words.get(0)), words.get(1), words.get(2));
    }

    String toLine() {
        return action + " " + table + " " + batch;
    }

    Path file(Path incoming) {
        return incoming.resolve(batch + ".csv");
    }

    public Request request(Path incoming) {
        return switch (action) {
            case APPEND -> load(incoming, LoadMode.Plain.APPEND);
            case UPSERT -> load(incoming, LoadMode.Plain.UPSERT);
            case REPLACE_DAYS -> load(incoming, LoadMode.Plain.REPLACE_DAYS);
            case DELETE -> load(incoming, LoadMode.Plain.DELETE);
            case UNLOAD -> new Request.Unload(table, batch);
            case MERGE -> new Request.Merge(table, Optional.empty());
            case CLEAN_UP -> new Request.CleanUp(OptionalInt.of(1));
        };
    }

    private Request load(Path incoming, LoadMode mode) {
        return new Request.Load(
                table, List.of(new CsvFile(file(incoming), batch)), Optional.of(mode), Optional.of(batch));
    }
}
