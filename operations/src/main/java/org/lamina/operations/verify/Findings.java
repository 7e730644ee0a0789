package org.lamina.operations.verify;

import org.lamina.operations.run.Run;
import org.lamina.operations.run.Words;
import org.lamina.store.run.Outcome;

/** Reports the faults that a verification finds, and keeps count of those that remain. */
final class Findings {
    private final Run run;
    private int found;
    private int repaired;

    Findings(Run run) {
        this.run = run;
    }

    void add(String fault) {
        found++;
        run.report(fault);
    }

    /** Reports something that is no fault. */
    void remark(String text) {
        run.report(text);
    }

    void repaired(int faults) {
        repaired += faults;
    }

    void conclude(int tables, boolean repairing) {
        String result = found == 0 ? "no differences" : Words.count(found, "difference");
        run.report("Checked " + Words.count(tables, "table") + ": " + result
                + (repairing && found > 0 ? ", " + repaired + " repaired." : "."));
        run.conclude(found > repaired ? Outcome.DIFFERS : Outcome.DONE);
    }
}
