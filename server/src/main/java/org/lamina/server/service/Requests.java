package org.lamina.server.service;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.DateTimeException;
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
import org.lamina.clients.api.Operation;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.source.RowSource;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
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

    private static Path path(String text) {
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
