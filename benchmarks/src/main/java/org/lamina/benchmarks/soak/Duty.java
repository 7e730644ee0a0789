package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.sql.SQLException;

/** The steps that one line of workers carries out, each worker taking over from the one that was killed. */
interface Duty {
    /** The same step until it is done. */
    Step current() throws IOException, SQLException;

    void done();
}
