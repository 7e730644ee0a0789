package org.lamina.clients.api;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that changes or checks a store. Each is the command of that name. An empty list of tables means all. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "operation")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Operation.Deploy.class, name = "deploy"),
    @JsonSubTypes.Type(value = Operation.Load.class, name = "load"),
    @JsonSubTypes.Type(value = Operation.Unload.class, name = "unload"),
    @JsonSubTypes.Type(value = Operation.Process.class, name = "process"),
    @JsonSubTypes.Type(value = Operation.Reprocess.class, name = "reprocess"),
    @JsonSubTypes.Type(value = Operation.Merge.class, name = "merge"),
    @JsonSubTypes.Type(value = Operation.Verify.class, name = "verify"),
    @JsonSubTypes.Type(value = Operation.Rollback.class, name = "rollback"),
    @JsonSubTypes.Type(value = Operation.CleanUp.class, name = "cleanup"),
    @JsonSubTypes.Type(value = Operation.Lock.class, name = "lock"),
    @JsonSubTypes.Type(value = Operation.Unlock.class, name = "unlock"),
    @JsonSubTypes.Type(value = Operation.Backup.class, name = "backup"),
    @JsonSubTypes.Type(value = Operation.Restore.class, name = "restore"),
    @JsonSubTypes.Type(value = Operation.VerifyBackups.class, name = "verify-backups"),
    @JsonSubTypes.Type(value = Operation.PruneBackups.class, name = "prune-backups"),
    @JsonSubTypes.Type(value = Operation.Archive.class, name = "archive"),
    @JsonSubTypes.Type(value = Operation.Unarchive.class, name = "unarchive"),
    @JsonSubTypes.Type(value = Operation.Retention.class, name = "retention"),
    @JsonSubTypes.Type(value = Operation.Export.class, name = "export")
})
public sealed interface Operation {
    /**
     * Creates a model's tables, or changes them to it.
     *
     * @param path names the model in messages; its file patterns start from this file's folder, on the server
     * @param model the YAML text
     */
    record Deploy(String path, String model, boolean discardData, boolean dryRun) implements Operation {
        public Deploy {
            Json.required(path, "path");
            Json.required(model, "model");
        }

        public static Deploy of(Path file) throws IOException {
            return new Deploy(file.toAbsolutePath().normalize().toString(), Files.readString(file), false, false);
        }
    }

    /**
     * Loads files in one commit.
     *
     * @param files each from {@link Lamina#attach}
     * @param mode such as {@code append} or {@code replace-days}; by default upsert for a table with a key
     * @param from the first day to replace, such as {@code 2024-01-15}
     * @param to the last day to replace
     */
    record Load(
            String table,
            List<String> files,
            @Nullable String mode,
            @Nullable String batch,
            @Nullable String from,
            @Nullable String to)
            implements Operation {
        public Load {
            Json.required(table, "table");
            files = Json.copyOf(files, "files");
        }

        public static Load of(String table, String... files) {
            return new Load(table, List.of(files), null, null, null, null);
        }

        public Load withMode(String other) {
            return new Load(table, files, other, batch, from, to);
        }

        public Load withBatch(String id) {
            return new Load(table, files, mode, id, from, to);
        }
    }

    /** Takes a batch out again. */
    record Unload(String table, String batch) implements Operation {
        public Unload {
            Json.required(table, "table");
            Json.required(batch, "batch");
        }
    }

    /**
     * Brings tables up to date from their sources, then merges what is due.
     *
     * @param until the last watermark value to read
     * @param dropPurged lets rows go that a source seems to have purged
     */
    @SuppressWarnings("JavaLangClash") // named after its command
    record Process(List<String> tables, @Nullable String until, boolean noMerge, boolean dropPurged)
            implements Operation {
        public Process {
            tables = Json.copyOf(tables, "tables");
        }

        public static Operation.Process of(String... tables) {
            return new Operation.Process(List.of(tables), null, false, false);
        }
    }

    /** Reads a month, such as {@code 2024-01}, again from its source and swaps it in. */
    record Reprocess(String table, String month, boolean dropPurged) implements Operation {
        public Reprocess {
            Json.required(table, "table");
            Json.required(month, "month");
        }
    }

    /** Merges the increments of one month, or of all. */
    record Merge(String table, @Nullable String month) implements Operation {
        public Merge {
            Json.required(table, "table");
        }
    }

    /** Checks files, references and aggregates and, if asked, compares with the sources and redoes what differs. */
    record Verify(List<String> tables, boolean source, boolean repair, boolean dropPurged) implements Operation {
        public Verify {
            tables = Json.copyOf(tables, "tables");
        }
    }

    /** Returns to a snapshot: by default the one before the last run that committed. */
    record Rollback(@Nullable Long to) implements Operation {}

    /** Expires old snapshots now: all but so many, or else as the policy says. */
    record CleanUp(@Nullable Integer keep) implements Operation {}

    /** Holds the lock on a table, or on the whole store, until {@link Unlock}. */
    record Lock(@Nullable String table, @Nullable String reason) implements Operation {}

    /** Releases what {@link Lock} holds. */
    record Unlock(@Nullable String table) implements Operation {}

    /** Copies the store to a folder: all of it, or what the last backup there lacks. A server's paths are its own. */
    record Backup(String folder, boolean full) implements Operation {
        public Backup {
            Json.required(folder, "folder");
        }
    }

    /**
     * Makes the store what a backup holds.
     *
     * @param at the backup's id; by default the latest
     * @param overwrite allows it in a store that has rows
     */
    record Restore(String folder, @Nullable String at, boolean overwrite) implements Operation {
        public Restore {
            Json.required(folder, "folder");
        }
    }

    /** Reads all of one backup, or of every backup in a folder. */
    record VerifyBackups(String folder, @Nullable String at) implements Operation {
        public VerifyBackups {
            Json.required(folder, "folder");
        }
    }

    /** Removes the backups that are not among the last so many, and are older than a time such as {@code 30d}. */
    record PruneBackups(
            String folder, @Nullable Integer keep, @Nullable String olderThan, boolean dryRun) implements Operation {
        public PruneBackups {
            Json.required(folder, "folder");
        }
    }

    /**
     * Moves one month, or all before one, to files in a folder.
     *
     * @param detach takes them out of the totals too
     */
    record Archive(
            String table, @Nullable String month, @Nullable String before, String to, boolean detach)
            implements Operation {
        public Archive {
            Json.required(table, "table");
            Json.required(to, "to");
        }
    }

    /** Brings a month back: from where it went, or from the given file or folder. */
    record Unarchive(
            String table, @Nullable String month, @Nullable String from) implements Operation {
        public Unarchive {
            Json.required(table, "table");
        }
    }

    /** Archives, detaches or drops old months and deletes old input files, as the model says. */
    record Retention(List<String> tables, boolean dryRun) implements Operation {
        public Retention {
            tables = Json.copyOf(tables, "tables");
        }
    }

    /**
     * Writes a table, or one month of it, to a file.
     *
     * @param format {@code csv} or {@code parquet}; by default, what the file's name ends with
     */
    record Export(
            String table,
            @Nullable String month,
            String to,
            @Nullable String format,
            boolean overwrite) implements Operation {
        public Export {
            Json.required(table, "table");
            Json.required(to, "to");
        }
    }
}
