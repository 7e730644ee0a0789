package org.lamina.server.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.LaminaClient;
import org.lamina.clients.api.Listing;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;
import org.lamina.server.service.LocalLamina;
import org.lamina.server.service.QuerySettings;
import org.lamina.server.service.Warehouse;
import org.lamina.store.Store;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The list of commands, and the options that say which store they work on. */
@Command(
        name = "lamina",
        synopsisSubcommandLabel = "COMMAND",
        description = "An OLAP cube server: daily loads into month partitions, answered by MDX and SQL.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:done, or nothing to do",
            "1:failed, with nothing changed",
            "2:wrong call or model",
            "3:a lock is held by another run",
            "4:verify found a difference",
            "5:failed after committing what it lists"
        })
final class RootCommand implements Callable<Integer> {
    private static final int HELP_WIDTH = 100;
    private static final String DEFAULT_FOLDER = "lamina-data";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The store's folder. Default: LAMINA_DATA, or ./lamina-data.")
    private @Nullable String data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "Work through a running server, such as http://127.0.0.1:8080.")
    private @Nullable String url;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private final Shell shell;

    private RootCommand(Shell shell) {
        this.shell = shell;
    }

    /** Reading every command's annotations takes longer than most commands, so only those that may be meant are read. */
    static CommandLine commandLine(Shell shell, List<String> arguments) {
        RootCommand root = new RootCommand(shell);
        CommandLine line = new CommandLine(root);
        Map<String, Supplier<Object>> commands = root.commands();
        if (!arguments.isEmpty() && commands.containsKey(arguments.get(0))) {
            commands.keySet().retainAll(List.of(arguments.get(0)));
        }
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        return line.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setUsageHelpWidth(HELP_WIDTH)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                .setOut(new PrintWriter(shell.out(), true))
                .setErr(shell.err());
    }

    @Override
    public Integer call() {
        commandLine(shell, List.of()).usage(shell.err());
        return ExitStatus.WRONG_CALL;
    }

    Shell shell() {
        return shell;
    }

    /** The store that the options name, which must exist. */
    Lamina open() {
        return url == null ? local(Store.open(folder())) : remote(url);
    }

    Lamina openOrCreate() {
        return url == null ? local(Store.openOrCreate(folder())) : remote(url);
    }

    /** For work that needs a store only to log its run. */
    Lamina openOrScratch() {
        return isNewStore() ? scratch() : open();
    }

    /** An empty store that goes when it is closed. */
    Lamina scratch() {
        try {
            Path folder = Files.createTempDirectory("lamina-scratch");
            return local(Store.openOrCreate(folder)).deletingOnClose();
        } catch (IOException e) {
            throw IoFailures.cannot("create a scratch folder", e);
        }
    }

    /** A server does not know where the command was started. */
    static String absolute(String path) {
        return path.isEmpty() ? path : Path.of(path).toAbsolutePath().toString();
    }

    boolean isNewStore() {
        return url == null && !Store.exists(folder());
    }

    /** For the commands that have no meaning through a server. */
    Path folder() {
        if (url != null) {
            throw wrongCall("This command works on a folder, so it takes no --url.");
        }
        String named = data != null ? data : shell.environment().getOrDefault("LAMINA_DATA", DEFAULT_FOLDER);
        if (named.isEmpty()) {
            throw wrongCall((data != null ? "--data" : "LAMINA_DATA") + " is empty. It must name the store's folder.");
        }
        Path folder = Path.of(named);
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw wrongCall(folder + " is a file, and a store is a folder.");
        }
        return folder;
    }

    static LaminaException wrongCall(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }

    LocalLamina local(Store store) {
        return new LocalLamina(new Warehouse(store, shell.environment()), QuerySettings.DEFAULT);
    }

    private Lamina remote(String address) {
        if (data != null) {
            throw wrongCall("Give --data or --url, not both.");
        }
        try {
            return new LaminaClient(URI.create(address));
        } catch (IllegalArgumentException e) {
            throw wrongCall("--url takes a server's address, such as http://127.0.0.1:8080, not '" + address + "'.");
        }
    }

    private Map<String, Supplier<Object>> commands() {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();

        commands.put("demo", () -> new DemoCommand(this));
        commands.put("serve", () -> new ServeCommand(this));
        commands.put("deploy", () -> new DeployCommand(this));
        commands.put("import", () -> new ImportCommand(this));
        commands.put("process", () -> new ProcessCommand(this));
        commands.put("load", () -> new LoadCommand(this));
        commands.put("unload", () -> new UpkeepCommands.Unload(this));
        commands.put("merge", () -> new UpkeepCommands.Merge(this));
        commands.put("sql", () -> new QueryCommand.Sql(this));
        commands.put("mdx", () -> new QueryCommand.Mdx(this));
        for (Listing listing : Listing.values()) {
            commands.put(listing.toString(), () -> ListCommand.of(this, listing));
        }
        commands.put("verify", () -> new UpkeepCommands.Verify(this));
        commands.put("rollback", () -> new UpkeepCommands.Rollback(this));
        commands.put("backup", () -> new BackupCommands.Backup(this));
        commands.put("backups", () -> new BackupCommands.Show(this));
        commands.put("verify-backups", () -> new BackupCommands.Verify(this));
        commands.put("prune-backups", () -> new BackupCommands.Prune(this));
        commands.put("restore", () -> new BackupCommands.Restore(this));
        commands.put("archive", () -> new ArchiveCommands.Archive(this));
        commands.put("unarchive", () -> new ArchiveCommands.Unarchive(this));
        commands.put("retention", () -> new ArchiveCommands.Retention(this));
        commands.put("export", () -> new ArchiveCommands.Export(this));
        commands.put("cleanup", () -> new UpkeepCommands.CleanUp(this));
        commands.put("lock", () -> new UpkeepCommands.Lock(this));
        commands.put("unlock", () -> new UpkeepCommands.Unlock(this));
        commands.put("cancel", () -> new CancelCommand(this));

        return commands;
    }
}
