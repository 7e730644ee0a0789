package org.lamina.xmla.command;

import java.util.List;
import java.util.Optional;

/** What a {@link CommandRunner} carries out. Each is named as its XML element is. */
public sealed interface Command extends Step {
    /** The target of {@link ProcessType#UPDATE} is always a dimension. */
    @SuppressWarnings("AvoidCommonTypeNames")
    record Process(ProcessType type, Target target) implements Command {}

    /** There is at least one source. The partitions are distinct, and of one measure group. */
    record MergePartitions(List<Target.Partition> sources, Target.Partition target) implements Command {
        public MergePartitions {
            sources = List.copyOf(sources);
        }
    }

    /** The file is as the caller wrote it. */
    record Backup(Target.Database target, String file, boolean allowOverwrite, boolean compress) implements Command {}

    /** The database is the name that the caller expects the restored one to have. */
    record Restore(String file, Optional<String> database, boolean allowOverwrite) implements Command {}

    /**
     * Keeps other writers out, whichever mode was asked for.
     *
     * @param id chosen by the caller, in upper case
     */
    record Lock(String id, Target.Database target) implements Command {}

    /** The id is in upper case. */
    record Unlock(String id) implements Command {}

    record ClearCache(Target target) implements Command {}
}
