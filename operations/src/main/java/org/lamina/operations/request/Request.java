package org.lamina.operations.request;

import java.nio.file.Path;
import java.time.Duration;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.source.RowSource;
import org.lamina.operations.export.ExportFormat;
import org.lamina.store.lock.HeldLocks;

/** One operation, as a caller asks for it. Where a list of tables is empty, it stands for all. */
public sealed interface Request {
    /** Names the operation in the run log. */
    String operation();

    /** What the run log says that the run works on. */
    String subject();

    /**
     * Creates the tables of a model, or changes them to it.
     *
     * @param path where the text came from; the model's globs start from its folder
     * @param discardData allows changes that lose stored values
     * @param dryRun only shows the plan
     */
    record Deploy(Path path, String text, boolean discardData, boolean dryRun) implements Request {
        @Override
        public String operation() {
            return "deploy";
        }

        @Override
        public String subject() {
            return path.toString();
        }
    }

    /** Loads files in one commit. With no mode, a table with a key is upserted and any other appended to. */
    record Load(String table, List<RowSource> files, Optional<LoadMode> mode, Optional<String> batch)
            implements Request {
        public Load {
            files = List.copyOf(files);
        }

        @Override
        public String operation() {
            return "load";
        }

        @Override
        public String subject() {
            return table + batch.map(id -> ", batch " + id).orElse("");
        }
    }

    /** Takes a batch out again. */
    record Unload(String table, String batch) implements Request {
        @Override
        public String operation() {
            return "unload";
        }

        @Override
        public String subject() {
            return table + ", batch " + batch;
        }
    }

    /**
     * Brings tables up to date from their sources.
     *
     * @param until the last watermark value to read, in place of the source's end
     * @param merge whether to merge what is due afterwards
     * @param dropPurged lets rows go that a source seems to have purged
     */
    @SuppressWarnings("JavaLangClash") // named after its command, and always written Request.Process
    record Process(List<String> tables, Optional<String> until, boolean merge, boolean dropPurged) implements Request {
        public Process {
            tables = List.copyOf(tables);
        }

        /** With the default settings. */
        public static Process of(String... tables) {
            return new Process(List.of(tables), Optional.empty(), true, false);
        }

        @Override
        public String operation() {
            return "process";
        }

        @Override
        public String subject() {
            return String.join(", ", tables);
        }
    }

    /** Reads one month again from its source, and swaps it in merged. */
    record Reprocess(String table, YearMonth month, boolean dropPurged) implements Request {
        @Override
        public String operation() {
            return "reprocess";
        }

        @Override
        public String subject() {
            return table + ", " + month;
        }
    }

    /** Merges the increments of one month, or of every month. */
    record Merge(String table, Optional<YearMonth> month) implements Request {
        @Override
        public String operation() {
            return "merge";
        }

        @Override
        public String subject() {
            return table + month.map(one -> ", " + one).orElse("");
        }
    }

    /** Merges the months that the policy says are due, passing over those that other runs hold. */
    record MergeDue() implements Request {
        public static final String OPERATION = "merge due";

        @Override
        public String operation() {
            return OPERATION;
        }

        @Override
        public String subject() {
            return "";
        }
    }

    /** Checks files, references and aggregates and, if asked, compares with the sources and redoes what differs. */
    record Verify(List<String> tables, boolean source, boolean repair, boolean dropPurged) implements Request {
        public Verify {
            tables = List.copyOf(tables);
        }

        @Override
        public String operation() {
            return repair ? "repair" : "verify";
        }

        @Override
        public String subject() {
            return String.join(", ", tables);
        }
    }

    /** Returns to a snapshot: by default the one before the last run that committed. */
    record Rollback(OptionalLong snapshot) implements Request {
        @Override
        public String operation() {
            return "rollback";
        }

        @Override
        public String subject() {
            return snapshot.isPresent() ? "snapshot " + snapshot.getAsLong() : "";
        }
    }

    /** Expires snapshots now and deletes their files: all but the given number, or else as the policy says. */
    record CleanUp(OptionalInt keep) implements Request {
        @Override
        public String operation() {
            return "cleanup";
        }

        @Override
        public String subject() {
            return "";
        }
    }

    /** Holds the lock on a table, or on the whole store, until it is released. It outlives the process. */
    record Lock(Optional<String> table, String reason) implements Request {
        @Override
        public String operation() {
            return "lock";
        }

        @Override
        public String subject() {
            return table.orElse("");
        }
    }

    /** Releases what {@link Lock} holds. */
    record Unlock(Optional<String> table) implements Request {
        @Override
        public String operation() {
            return "unlock";
        }

        @Override
        public String subject() {
            return table.orElse("");
        }
    }

    /** Copies the latest snapshot to a folder: all of it, or the files that the last backup there lacks. */
    record Backup(Path folder, boolean full) implements Request {
        @Override
        public String operation() {
            return "backup";
        }

        @Override
        public String subject() {
            return folder.toString();
        }
    }

    /**
     * Makes a backup, by default the latest, the store's next snapshot.
     *
     * @param overwrite allows it in a store that has rows
     */
    record Restore(Path folder, Optional<String> at, boolean overwrite) implements Request {
        @Override
        public String operation() {
            return "restore";
        }

        @Override
        public String subject() {
            return folder + at.map(id -> ", " + id).orElse("");
        }
    }

    /** Reads all of one backup, or of every backup in a folder. */
    record VerifyBackups(Path folder, Optional<String> at) implements Request {
        @Override
        public String operation() {
            return "verify-backups";
        }

        @Override
        public String subject() {
            return folder + at.map(id -> ", " + id).orElse("");
        }
    }

    /** Removes the backups that are neither among the last so many nor younger than the age. */
    record PruneBackups(Path folder, OptionalInt keep, Optional<Duration> age, boolean dryRun) implements Request {
        @Override
        public String operation() {
            return "prune-backups";
        }

        @Override
        public String subject() {
            return folder.toString();
        }
    }

    /**
     * Moves a month to a file in a folder.
     *
     * @param before to move every earlier month in its place
     * @param detach to take it out of the totals too
     */
    record Archive(String table, YearMonth month, boolean before, Path folder, boolean detach) implements Request {
        @Override
        public String operation() {
            return "archive";
        }

        @Override
        public String subject() {
            return table + (before ? ", before " : ", ") + month;
        }
    }

    /** Brings a month back: from where it went, or else from the given file or folder. A file tells its own month. */
    record Unarchive(String table, Optional<YearMonth> month, Optional<Path> from) implements Request {
        @Override
        public String operation() {
            return "unarchive";
        }

        @Override
        public String subject() {
            return table + month.map(one -> ", " + one).orElse("");
        }
    }

    /** Applies the model's retention to months and to the input files that have been filed away. */
    record Retain(List<String> tables, boolean dryRun) implements Request {
        public Retain {
            tables = List.copyOf(tables);
        }

        @Override
        public String operation() {
            return "retention";
        }

        @Override
        public String subject() {
            return String.join(", ", tables);
        }
    }

    /** Writes a table's rows, or those of one month, to a file. */
    record Export(String table, Optional<YearMonth> month, Path file, ExportFormat format, boolean overwrite)
            implements Request {
        @Override
        public String operation() {
            return "export";
        }

        @Override
        public String subject() {
            return table + month.map(one -> ", " + one).orElse("");
        }
    }

    /** Takes the steps in order, in one commit. */
    record Batch(List<BatchStep> steps) implements Request {
        public Batch {
            steps = List.copyOf(steps);
        }

        @Override
        public String operation() {
            return "batch";
        }

        @Override
        public String subject() {
            return steps.stream().map(BatchStep::toString).distinct().collect(Collectors.joining("; "));
        }
    }

    /** A request of a caller who holds the lock on the whole store, and keeps it afterwards. */
    record UnderLock(Request request, HeldLocks locks) implements Request {
        @Override
        public String operation() {
            return request.operation();
        }

        @Override
        public String subject() {
            return request.subject();
        }
    }
}
