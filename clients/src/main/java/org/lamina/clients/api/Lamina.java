package org.lamina.clients.api;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** What can be done to a store, whether through a server or on its folder. Any number of threads may call it. */
public interface Lamina extends AutoCloseable {
    /** Makes a file available to one {@link Operation.Load}, and returns what to call it there. */
    String attach(Path file) throws IOException;

    /**
     * Starts a run, which goes on whatever becomes of the caller.
     *
     * @param lockWait how long the run waits for a lock that another holds
     * @param patience how long this call waits for the run to end
     */
    RunStatus submit(Operation operation, Duration lockWait, Duration patience);

    /** Answers when the run has ended or the patience has run out. */
    RunStatus poll(long run, Duration patience);

    /** Stops a run, which then commits nothing more. Returns false if it had ended. */
    boolean cancel(long run);

    /** Throws {@link IOException} only if {@code rows} does. */
    void ask(Query query, Rows rows) throws IOException;

    /** Throws {@link IOException} only if {@code rows} does. */
    void list(Listing listing, Rows rows) throws IOException;

    /** Lists the backups in a folder. Throws {@link IOException} only if {@code rows} does. */
    void listBackups(String folder, Rows rows) throws IOException;

    /** Carries out an operation without waiting for locks. The run's failure is part of its status. */
    default RunStatus run(Operation operation) {
        Duration patience = Duration.ofSeconds(30);
        RunStatus status = submit(operation, Duration.ZERO, patience);
        while (!status.hasEnded()) {
            status = poll(status.id(), patience);
        }
        return status;
    }

    @Override
    void close();
}
