package org.lamina.loader.change;

import java.util.List;
import java.util.Optional;
import org.lamina.loader.archive.ArchiveNotes;
import org.lamina.loader.batch.BatchNotes;
import org.lamina.loader.request.LoadResult;
import org.lamina.loader.rows.RowValue;
import org.lamina.loader.rows.TableWork;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.store.segment.Outlines;

/** Takes the rows of one batch out again, wherever merges have put them. */
public final class Unload {
    private Unload() {}

    public static LoadResult stage(TableWork work, String id) {
        String table = work.table().name();
        BatchNotes notes = new BatchNotes(work.transaction(), table);
        Optional<BatchNotes.Batch> loaded = notes.batch(id);
        if (loaded.isEmpty() && notes.wasUnloaded(id)) {
            return new LoadResult(0, 0, 0, 0, List.of(id));
        }
        BatchNotes.Batch batch = loaded.orElseThrow(
                () -> new LaminaException(ErrorCode.INVALID_REQUEST, "Table " + table + " has no batch '" + id + "'."));
        if (batch.displaced() > 0) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "Batch '" + id + "' replaced or deleted rows of table " + table + " (" + batch.displaced()
                            + " in all), which unloading cannot bring back. Use rollback, or load the right rows over it.");
        }
        if (notes.isRestated(batch)) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "A later load gave rows of batch '" + id + "' of table " + table
                            + " again, and would lose them if the batch were unloaded."
                            + " Unload that one first, or remove the rows with mode delete or replace-days.");
        }
        work.current().outlines().stream()
                .filter(outline -> Outlines.batches(outline).anyMatch(batch::has))
                .findFirst()
                .flatMap(outline -> new ArchiveNotes(work.transaction(), table)
                        .find(outline.month().orElseThrow()))
                .ifPresent(month -> {
                    throw month.refuse(table, "the rows of batch '" + id + "' cannot be taken out of it");
                });
        Difference difference = new Difference(work, List.of());
        difference.remove(Scope.between(RowValue.batchOf(work.current()), batch.first(), batch.last()));
        difference.stage();
        notes.forget(id, batch);
        return new LoadResult(0, 0, difference.removed(), 0, List.of());
    }
}
