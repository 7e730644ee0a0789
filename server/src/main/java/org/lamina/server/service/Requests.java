package org.lamina.server.service;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.lamina.clients.api.Operation;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.operations.export.ExportFormat;
import org.lamina.operations.request.Request;

/** Turns an operation as a caller spells it into the request that is carried out. */
final class Requests {
    private Requests() {}

    static Request of(Operation operation, Function<String, RowSource> files) {
        return switch (operation) {
            case Operation.Deploy deploy ->
                new Request.Deploy(path(deploy.path()), deploy.model(), deploy.discardData(), deploy.dryRun());
            case Operation.Load load -> load(load, files);
            case Operation.Unload unload -> new Request.Unload(unload.table(), unload.batch());
            case Operation.Process process ->
                new Request.Process(
                        process.tables(),
                        Optional.ofNullable(process.until()),
                        !process.noMerge(),
                        process.dropPurged());
            case Operation.Reprocess reprocess ->
                new Request.Reprocess(reprocess.table(), month(reprocess.month()), reprocess.dropPurged());
            case Operation.Merge merge ->
                new Request.Merge(
                        merge.table(), Optional.ofNullable(merge.month()).map(Requests::month));
            case Operation.Verify verify ->
                new Request.Verify(verify.tables(), verify.source(), verify.repair(), verify.dropPurged());
            case Operation.Rollback rollback ->
                new Request.Rollback(rollback.to() == null ? OptionalLong.empty() : OptionalLong.of(rollback.to()));
            case Operation.CleanUp cleanUp ->
                new Request.CleanUp(cleanUp.keep() == null ? OptionalInt.empty() : OptionalInt.of(cleanUp.keep()));
            case Operation.Lock lock ->
                new Request.Lock(
                        Optional.ofNullable(lock.table()),
                        Objects.requireNonNullElse(lock.reason(), "no reason given"));
            case Operation.Unlock unlock -> new Request.Unlock(Optional.ofNullable(unlock.table()));
            case Operation.Backup backup -> new Request.Backup(path(backup.folder()), backup.full());
            case Operation.Restore restore ->
                new Request.Restore(path(restore.folder()), Optional.ofNullable(restore.at()), restore.overwrite());
            case Operation.VerifyBackups verify ->
                new Request.VerifyBackups(path(verify.folder()), Optional.ofNullable(verify.at()));
            case Operation.PruneBackups prune ->
                new Request.PruneBackups(
                        path(prune.folder()),
                        prune.keep() == null ? OptionalInt.empty() : OptionalInt.of(prune.keep()),
                        Optional.ofNullable(prune.olderThan()).map(Requests::age),
                        prune.dryRun());
            case Operation.Archive archive -> archive(archive);
            case Operation.Unarchive unarchive ->
                new Request.Unarchive(
                        unarchive.table(),
                        Optional.ofNullable(unarchive.month()).map(Requests::month),
                        Optional.ofNullable(unarchive.from()).map(Requests::path));
            case Operation.Retention retention -> new Request.Retain(retention.tables(), retention.dryRun());
            case Operation.Export export ->
                new Request.Export(
                        export.table(),
                        Optional.ofNullable(export.month()).map(Requests::month),
                        path(export.to()),
                        format(export),
                        export.overwrite());
        };
    }

    private static Request load(Operation.Load load, Function<String, RowSource> files) {
        Optional<LoadMode> mode = mode(load);
        if (load.files().isEmpty() && load.from() == null) {
            throw mistake("Name at least one file to load. Only --mode replace-days with --from and --to needs none.");
        }
        if (load.batch() != null && load.batch().isBlank()) {
            throw mistake("The batch id is empty.");
        }
        return new Request.Load(
                load.table(), load.files().stream().map(files).toList(), mode, Optional.ofNullable(load.batch()));
    }

    private static Request archive(Operation.Archive archive) {
        if ((archive.month() == null) == (archive.before() == null)) {
            throw mistake("Give either --month or --before.");
        }
        YearMonth month = month(Objects.requireNonNullElse(archive.month(), archive.before()));
        return new Request.Archive(
                archive.table(), month, archive.before() != null, path(archive.to()), archive.detach());
    }

    private static ExportFormat format(Operation.Export export) {
        String name = Objects.requireNonNullElse(
                export.format(), export.to().substring(export.to().lastIndexOf('.') + 1));
        return Stream.of(ExportFormat.values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> mistake(
                        export.format() == null
                                ? "End the file's name with .csv or .parquet, or give --format."
                                : "There is no format '" + name + "'. The formats are csv and parquet."));
    }

    /** Elsewhere a bare number is seconds and "m" is minutes, which here would remove what was meant to stay. */
    private static Duration age(String text) {
        if (!text.matches("[0-9]{1,6}[dh]")) {
            throw mistake("'" + text + "' is not an age in days or hours, such as 30d or 12h.");
        }
        return Duration.ofHours(Long.parseLong(text.substring(0, text.length() - 1)) * (text.endsWith("d") ? 24 : 1));
    }

    private static Optional<LoadMode> mode(Operation.Load load) {
        Optional<LoadMode> named = Optional.ofNullable(load.mode()).map(Requests::mode);
        if (load.from() == null && load.to() == null) {
            return named;
        }
        if (load.from() == null || load.to() == null || !named.equals(Optional.of(LoadMode.Plain.REPLACE_DAYS))) {
            throw mistake("--from and --to go together, and with --mode replace-days.");
        }
        return Optional.of(new LoadMode.ReplaceDays(day(load.from()), day(load.to())));
    }

    private static LoadMode mode(String name) {
        Map<String, LoadMode> modes = new LinkedHashMap<>();
        for (LoadMode.Plain mode : LoadMode.Plain.values()) {
            modes.put(mode.name().toLowerCase(Locale.ROOT).replace('_', '-'), mode);
        }
        LoadMode mode = modes.get(name.toLowerCase(Locale.ROOT));
        if (mode == null) {
            throw mistake("There is no mode '" + name + "'. The modes are " + String.join(", ", modes.keySet()) + ".");
        }
        return mode;
    }

    private static YearMonth month(String text) {
        try {
            return YearMonth.parse(text);
        } catch (DateTimeException e) {
            throw mistake("'" + text + "' is not a month, such as 2024-01.");
        }
    }

    private static LocalDate day(String text) {
        try {
            return LocalDate.parse(text);
        } catch (DateTimeException e) {
            throw mistake("'" + text + "' is not a day, such as 2024-01-15.");
        }
    }

    static Path path(String text) {
        if (text.isEmpty()) {
            throw mistake("A path cannot be empty.");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw mistake("'" + text + "' is not a path: " + e.getReason() + ".");
        }
    }

    private static LaminaException mistake(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }
}
