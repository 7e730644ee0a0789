package org.lamina.operations.run;

import java.util.List;
import java.util.function.Supplier;
import org.lamina.model.table.Table;
import org.lamina.store.lock.HeldLocks;
import org.lamina.store.lock.LockName;

/** The locks on some tables, and those tables as the model has them now that no deploy can change it. */
public record TableLocks(List<Table> tables, HeldLocks locks) implements AutoCloseable {
    /** Chooses the tables again once it has their locks, since a deploy may have committed while it waited. */
    public static TableLocks take(Run run, Supplier<List<Table>> choice) {
        while (true) {
            List<Table> tables = choice.get();
            HeldLocks locks = run.lock(
                    tables.stream().map(table -> LockName.table(table.name())).toList());
            boolean kept = false;
            try {
                kept = choice.get().equals(tables);
                if (kept) {
                    return new TableLocks(tables, locks);
                }
            } finally {
                if (!kept) {
                    locks.close();
                }
            }
        }
    }

    @Override
    public void close() {
        locks.close();
    }
}
