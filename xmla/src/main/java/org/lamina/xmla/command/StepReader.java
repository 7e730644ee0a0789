package org.lamina.xmla.command;

import static org.lamina.xmla.command.Options.invalid;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lamina.xmla.xml.Element;

/** Reads one command. */
final class StepReader {
    private StepReader() {}

    static Step read(Element command) {
        return switch (command.name()) {
            case "Process" -> process(command);
            case "MergePartitions" -> merge(command);
            case "Backup" -> backup(command);
            case "Restore" -> restore(command);
            case "Lock" -> lock(command);
            case "Unlock" -> new Command.Unlock(lockId(new Options(command, "ID")));
            case "ClearCache" -> new Command.ClearCache(target(new Options(command, "Object").child("Object")));
            case "BeginTransaction" -> boundary(command, Step.Boundary.BEGIN);
            case "CommitTransaction" -> boundary(command, Step.Boundary.COMMIT);
            case "RollbackTransaction" -> boundary(command, Step.Boundary.ROLLBACK);
            default -> throw invalid("The command " + command.name() + " is not supported.");
        };
    }

    private static Step boundary(Element command, Step.Boundary boundary) {
        if (!command.children().isEmpty()) {
            throw Options.unsupported(command, command.children().getFirst().name());
        }
        return boundary;
    }

    private static Command process(Element command) {
        Options options = new Options(command, "Type", "Object", "WriteBackTableCreation");
        // Management Studio writes this into every script.
        options.allow("WriteBackTableCreation", "UseExisting");
        ProcessType type = processType(options.text("Type"));
        Target target = target(options.child("Object"));
        if (type == ProcessType.UPDATE && !(target instanceof Target.Dimension)) {
            throw invalid("ProcessUpdate applies to a dimension only.");
        }
        return new Command.Process(type, target);
    }

    private static ProcessType processType(String name) {
        return Arrays.stream(ProcessType.values())
                .filter(type -> type.xmlName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> invalid("The process type " + name + " is not supported. It may be: "
                        + Arrays.stream(ProcessType.values())
                                .map(ProcessType::xmlName)
                                .collect(Collectors.joining(", "))
                        + "."));
    }

    private static Command merge(Element command) {
        Options options = new Options(command, "Sources", "Target");
        Target.Partition target = partition(options.child("Target"));
        List<Element> listed = options.child("Sources").children();
        if (listed.isEmpty()
                || !listed.stream().allMatch(source -> source.name().equals("Source"))) {
            throw invalid("The Sources of MergePartitions must hold one or more Source elements.");
        }
        List<Target.Partition> sources =
                listed.stream().map(StepReader::partition).toList();
        if (sources.contains(target) || new HashSet<>(sources).size() < sources.size()) {
            throw invalid("MergePartitions names a partition twice.");
        }
        if (!sources.stream().allMatch(source -> source.parent().equals(target.parent()))) {
            throw invalid("The partitions of MergePartitions must be of one measure group.");
        }
        return new Command.MergePartitions(sources, target);
    }

    private static Command backup(Element command) {
        Options options = new Options(
                command, "Object", "File", "AllowOverwrite", "ApplyCompression", "Security", "BackupRemotePartitions");
        options.allow("Security", "CopyAll");
        if (options.flag("BackupRemotePartitions", false)) {
            throw Options.unsupported(command, "BackupRemotePartitions");
        }
        return new Command.Backup(
                database(command, options),
                options.text("File"),
                options.flag("AllowOverwrite", false),
                options.flag("ApplyCompression", true));
    }

    private static Command restore(Element command) {
        Options options = new Options(
                command, "File", "DatabaseName", "DatabaseID", "AllowOverwrite", "Security", "ReadWriteMode");
        options.allow("Security", "CopyAll");
        options.allow("ReadWriteMode", "ReadWrite");
        Optional<String> name = options.optional("DatabaseName");
        Optional<String> id = options.optional("DatabaseID");
        if (name.isPresent() && id.isPresent() && !name.get().equalsIgnoreCase(id.get())) {
            throw invalid("A database's id is its name, so the DatabaseID and DatabaseName of Restore must agree.");
        }
        return new Command.Restore(options.text("File"), name.or(() -> id), options.flag("AllowOverwrite", false));
    }

    private static Command lock(Element command) {
        Options options = new Options(command, "ID", "Object", "Mode");
        options.allow("Mode", "CommitShared", "CommitExclusive");
        return new Command.Lock(lockId(options), database(command, options));
    }

    private static String lockId(Options options) {
        return options.text("ID").toUpperCase(Locale.ROOT);
    }

    private static Target.Database database(Element command, Options options) {
        if (target(options.child("Object")) instanceof Target.Database database) {
            return database;
        }
        throw invalid("The Object of " + command.name() + " must be a database.");
    }

    private static Target.Partition partition(Element reference) {
        if (target(reference) instanceof Target.Partition partition) {
            return partition;
        }
        throw invalid("The " + reference.name() + " of MergePartitions must be a partition.");
    }

    private static Target target(Element reference) {
        Options ids = new Options(reference, "DatabaseID", "DimensionID", "CubeID", "MeasureGroupID", "PartitionID");
        String database = ids.text("DatabaseID");
        if (ids.optional("DimensionID").isPresent()) {
            if (reference.children().size() > 2) {
                throw invalid("A dimension is named by DatabaseID and DimensionID alone.");
            }
            return new Target.Dimension(database, ids.text("DimensionID"));
        }
        if (ids.optional("PartitionID").isPresent()) {
            return new Target.Partition(
                    database, ids.text("CubeID"), ids.text("MeasureGroupID"), ids.text("PartitionID"));
        }
        if (ids.optional("MeasureGroupID").isPresent()) {
            return new Target.MeasureGroup(database, ids.text("CubeID"), ids.text("MeasureGroupID"));
        }
        return ids.optional("CubeID")
                .<Target>map(cube -> new Target.Cube(database, cube))
                .orElse(new Target.Database(database));
    }
}
