package org.lamina.loader.change;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.lamina.loader.intake.Origins;
import org.lamina.loader.key.KeyJoin;
import org.lamina.loader.key.RowKey;
import org.lamina.loader.key.RowRef;
import org.lamina.loader.key.UniqueKey;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.loader.rows.TableWork;

/** Settles what happens where rows share the table's key. */
final class KeyMatcher implements KeyJoin.Listener {
    private final TableWork work;
    private final UniqueKey key;
    private final Origins origins;
    private final boolean appending;
    private final boolean byPath;
    private final Predicate<RowRef> applies;
    private final RowKey content;
    private final LongAdder unchanged = new LongAdder();

    /** Only the incoming rows that pass the test affect stored ones. */
    KeyMatcher(TableWork work, Load load, RowKey content, Origins origins, Predicate<RowRef> applies) {
        this.work = work;
        this.key = UniqueKey.allOf(work).get(0);
        this.origins = origins;
        this.appending = load.mode() == LoadMode.Plain.APPEND;
        this.byPath = load.identity() instanceof Identity.ByPath;
        this.applies = applies;
        this.content = content;
    }

    /** Marks the rows that give way, and returns how many incoming ones change nothing. */
    long match(Difference difference) {
        new KeyJoin(work, key, this).run(difference.incoming(), difference.stored());
        return unchanged.sum();
    }

    @Override
    public boolean replaces(RowRef newcomer, RowRef holder) {
        long newOrigin = origin(newcomer);
        long heldOrigin = origin(holder);
        boolean laterPathWins = byPath && Origins.source(newOrigin) != Origins.source(heldOrigin);
        boolean same =
                Origins.isDeleted(newOrigin) == Origins.isDeleted(heldOrigin) && newcomer.matches(content, holder);
        if (!same && !laterPathWins) {
            throw origins.refuse(
                    Math.max(newOrigin, heldOrigin),
                    "the key " + describe(newcomer) + " already has a different row, at "
                            + origins.locate(Math.min(newOrigin, heldOrigin)));
        }
        boolean later = newOrigin > heldOrigin;
        (later ? holder : newcomer).mark();
        unchanged.increment();
        return later;
    }

    @Override
    public void meets(RowRef incoming, RowRef stored) {
        if (!applies.test(incoming)) {
            return;
        }
        if (Origins.isDeleted(origin(incoming))) {
            stored.mark();
        } else if (appending && !stored.isMarked()) {
            throw origins.refuse(
                    origin(incoming),
                    "table " + work.table().name() + " already has the key " + describe(incoming)
                            + ". Load with mode upsert to update it");
        } else if (incoming.matches(content, stored)) {
            stored.restate();
            incoming.mark();
            unchanged.increment();
        } else {
            stored.mark();
        }
    }

    private String describe(RowRef row) {
        return key.describe(work.current(), row.rows(), row.row());
    }

    private static long origin(RowRef row) {
        return Origins.of(row.rows(), row.row());
    }
}
