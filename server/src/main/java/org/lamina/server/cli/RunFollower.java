package org.lamina.server.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.time.Duration;
import org.lamina.clients.api.ApiException;
import org.lamina.clients.api.Lamina;
import org.lamina.clients.api.Operation;
import org.lamina.clients.api.Problem;
import org.lamina.clients.api.RunStatus;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.IoFailures;
import org.lamina.model.error.LaminaException;

/** Shows a run's progress and its end, and cancels it on a signal. */
final class RunFollower {
    private static final Duration STEP = Duration.ofMillis(200);

    private final Lamina lamina;
    private final Shell shell;

    RunFollower(Lamina lamina, Shell shell) {
        this.lamina = lamina;
        this.shell = shell;
    }

    RunStatus follow(Operation operation, Duration lockWait) {
        shell.deferStop();
        RunStatus first = null;
        try {
            first = lamina.submit(operation, lockWait, STEP);
            return follow(first);
        } catch (ApiException e) {
            boolean neverStarted = first == null
                    && (e.getCause() == null
                            || e.getCause() instanceof ConnectException
                            || e.getCause() instanceof UnknownHostException);
            throw neverStarted
                    ? e
                    : new LaminaException(
                            ErrorCode.STORE_FAILED,
                            e.getMessage() + " The run may have committed: see lamina runs.",
                            e);
        }
    }

    private RunStatus follow(RunStatus first) {
        RunStatus status = first;
        try (ProgressBar bar = new ProgressBar(shell)) {
            boolean cancelled = false;
            for (int told = 0; ; status = lamina.poll(status.id(), STEP)) {
                for (; told < status.notices().size(); told++) {
                    bar.erase();
                    shell.say(status.notices().get(told));
                }
                if (status.hasEnded()) {
                    return status;
                }
                bar.show(requireNonNull(status.progress()));
                if (shell.isStopRequested() && !cancelled) {
                    cancelled = true;
                    lamina.cancel(status.id());
                }
            }
        }
    }

    /** Prints how a run ended, and returns the exit status, which tells what was committed even if the report is lost. */
    int conclude(RunStatus status) {
        try {
            for (String line : status.report()) {
                shell.print(line);
            }
        } catch (IOException e) {
            shell.say("lamina: Cannot write the report of run " + status.id() + ": " + IoFailures.reason(e) + ".");
        }
        Problem error = status.error();
        if (error != null) {
            shell.say("lamina: " + error.message());
        }
        return ExitStatus.of(status);
    }
}
