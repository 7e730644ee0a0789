package org.lamina.loader.change;

import java.util.List;
import java.util.function.BiConsumer;
import org.lamina.loader.batch.Admission;
import org.lamina.loader.intake.Intake;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.MarkedRows;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;

/** When a changed path no longer has a key, the row that another path gives for it applies again. */
final class EarlierRows {
    private final TableWork work;
    private final Intake intake;
    private final List<Rows> rows;

    /** Finds them, before the load is staged. The other paths are read only if a key is about to be lost. */
    EarlierRows(
            TableWork work,
            List<Admission.Numbered> otherPaths,
            List<Rows> loaded,
            ArchivedRows archived,
            Scope replaced) {
        this.work = work;
        this.intake = new Intake(
                work, otherPaths.stream().map(Admission.Numbered::source).toList(), false);
        Difference lost = new Difference(work, loaded, archived);
        lost.remove(replaced);
        join(lost.incoming(), lost, (incoming, stored) -> stored.restate());
        this.rows = lost.displaced() == 0
                ? List.of()
                : replacementsFor(
                        lost, intake.readAll(index -> otherPaths.get(index).number()));
    }

    /** Adds them, after the load is staged, and returns how many they are. */
    long stage(Deferral deferral) {
        if (rows.isEmpty()) {
            return 0;
        }
        Difference difference = new Difference(work, rows);
        List<UniqueKey> keys = UniqueKey.allOf(work);
        UniquenessCheck.run(work, keys.subList(1, keys.size()), intake.origins(), difference);
        deferral.apply(difference);
        difference.stage();
        return difference.added();
    }

    private List<Rows> replacementsFor(Difference lost, List<Rows> runs) {
        List<MarkedRows> candidates = runs.stream().map(MarkedRows::new).toList();
        join(candidates, lost, (incoming, stored) -> {
            if (stored.isMarked()) {
                incoming.restate();
            }
        });
        return candidates.stream()
                .map(run -> run.rows().select(run.restatedRows().toArray()))
                .filter(chosen -> chosen.count() > 0)
                .<Rows>map(work.spool()::keep)
                .toList();
    }

    private void join(List<MarkedRows> incoming, Difference lost, BiConsumer<RowRef, RowRef> onMeeting) {
        new KeyJoin(work, UniqueKey.allOf(work).get(0), KeyJoin.lastWins(onMeeting)).run(incoming, lost.stored());
    }
}
