package org.lamina.loader.change;

import java.util.List;
import org.lamina.loader.intake.Origins;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.rows.TableWork;
import org.lamina.model.error.LaminaException;
import org.lamina.store.segment.StoredColumn;

/** Refuses a change that would leave two rows with one value of a unique key. */
final class UniquenessCheck implements KeyJoin.Listener {
    private final TableWork work;
    private final UniqueKey key;
    private final Origins origins;

    private UniquenessCheck(TableWork work, UniqueKey key, Origins origins) {
        this.work = work;
        this.key = key;
        this.origins = origins;
    }

    static void run(TableWork work, List<UniqueKey> keys, Origins origins, Difference difference) {
        for (UniqueKey key : keys) {
            new KeyJoin(work, key, new UniquenessCheck(work, key, origins))
                    .run(difference.incoming(), difference.stored());
        }
    }

    @Override
    public boolean replaces(RowRef newcomer, RowRef holder) {
        throw refuse(newcomer, "at " + origins.locate(Origins.of(holder.rows(), holder.row())));
    }

    @Override
    public void meets(RowRef incoming, RowRef stored) {
        if (!stored.isMarked()) {
            throw refuse(incoming, "in a stored row");
        }
    }

    private LaminaException refuse(RowRef row, String where) {
        boolean isKey = key.columns().stream()
                .map(StoredColumn::name)
                .toList()
                .equals(work.table().key());
        return origins.refuse(
                Origins.of(row.rows(), row.row()),
                key.describe(work.current(), row.rows(), row.row()) + " is also " + where
                        + ", and has to be unique because " + (isKey ? "it is the key" : "a reference points at it"));
    }
}
