package org.lamina.server.cli;

import java.util.stream.Stream;
import org.lamina.clients.api.Problem;
import org.lamina.clients.api.RunStatus;
import org.lamina.model.error.ErrorCode;
import org.lamina.store.run.Outcome;

/** What a command exits with. */
final class ExitStatus {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int WRONG_CALL = 2;
    private static final int DIFFERS = 4;
    private static final int FAILED_AFTER_COMMITTING = 5;

    private ExitStatus() {}

    /** A server that was restarted during a run knows it only from the log, which keeps no status. */
    static int of(RunStatus run) {
        if (run.exitStatus() != null) {
            return run.exitStatus();
        }
        if (run.error() == null) {
            return run.outcome().equals(Outcome.DIFFERS.toString()) ? DIFFERS : DONE;
        }
        return run.snapshot() == null ? FAILED : FAILED_AFTER_COMMITTING;
    }

    static int of(Problem problem) {
        return Stream.of(ErrorCode.INVALID_REQUEST, ErrorCode.INVALID_MODEL)
                        .anyMatch(code -> code.name().equals(problem.code()))
                ? WRONG_CALL
                : FAILED;
    }
}
