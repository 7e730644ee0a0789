package org.lamina.operations.maintenance;

import java.util.Optional;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.store.lock.LockName;
import org.lamina.store.run.Outcome;

/** The {@code lock} and {@code unlock} operations. Queries go on while such a lock is held. */
public final class Maintenance {
    private Maintenance() {}

    public static void lock(Request.Lock request, Run run) {
        LockName name = name(request.table(), run);
        String holder =
                "maintenance (run " + run.id() + (request.reason().isBlank() ? "" : ": " + request.reason()) + ")";
        run.patiently(() -> {
            run.services().store().locks().beginMaintenance(name, holder);
            return name;
        });
        run.report("The lock on " + name + " is held until you unlock it.");
        run.conclude(Outcome.DONE);
    }

    public static void unlock(Request.Unlock request, Run run) {
        LockName name = name(request.table(), run);
        if (run.services().store().locks().endMaintenance(name)) {
            run.report("The lock on " + name + " is released.");
            run.conclude(Outcome.DONE);
        } else {
            run.report("The lock on " + name + " is not held for maintenance.");
        }
    }

    private static LockName name(Optional<String> table, Run run) {
        return table.map(typed -> LockName.table(run.services().table(typed).name()))
                .orElse(LockName.STORE);
    }
}
