package org.lamina.operations.load;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.request.LoadResult;
import org.lamina.model.table.Table;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Change;
import org.lamina.operations.run.Run;
import org.lamina.store.lock.LockName;

/** The {@code load} and {@code unload} operations. */
public final class Loads {
    private Loads() {}

    public static void load(Request.Load request, Run run) {
        Table table = run.services().table(request.table());
        run.commitOnce(List.of(LockName.table(table.name())), change -> stage(request, table.name(), change));
    }

    public static void unload(Request.Unload request, Run run) {
        String table = run.services().table(request.table()).name();
        run.commitOnce(List.of(LockName.table(table)), change -> {
            LoadResult result = run.services().loader().unload(table, request.batch(), change.staging(table));
            change.count(table, result);
            change.report("Batch " + request.batch() + (result.repeats().isEmpty() ? " is" : " was already")
                    + " out of table " + table + ".");
        });
    }

    private static boolean replaces(LoadMode mode, YearMonth month) {
        return mode == LoadMode.Plain.REPLACE
                || (mode instanceof LoadMode.ReplaceDays(LocalDate first, LocalDate last)
                        && !month.isBefore(YearMonth.from(first))
                        && !month.isAfter(YearMonth.from(last)));
    }

    private static void stage(Request.Load request, String table, Change change) {
        LoadMode mode = request.mode()
                .orElseGet(() -> LoadMode.defaultFor(
                        change.transaction().snapshot().table(table).table()));
        new ArchiveNotes(change.transaction(), table)
                .all().values().stream()
                        .filter(archived -> archived.hasFile() && replaces(mode, archived.month()))
                        .findFirst()
                        .ifPresent(archived -> {
                            throw archived.refuse(table, "its rows cannot be replaced");
                        });
        Identity identity = request.batch().<Identity>map(Identity.ById::new).orElseGet(Identity.ByContent::new);
        LoadResult result = change.load(new Load(table, request.files(), mode, identity));
        if (request.batch().isEmpty()) {
            result.repeats()
                    .forEach(file ->
                            change.report(file + " is a repeat: table " + table + " has this content already."));
        } else if (!result.repeats().isEmpty()) {
            change.report(
                    "Batch " + request.batch().get() + " is a repeat: it is already loaded into table " + table + ".");
        }
    }
}
