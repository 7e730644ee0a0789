package org.lamina.operations;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.lamina.operations.request.RunResult;

/** A run that is in the log, so that it has an id and can be cancelled, and is yet to be carried out. */
public final class Job {
    private final long id;
    private final Supplier<RunResult> work;
    private final AtomicBoolean started = new AtomicBoolean();

    Job(long id, Supplier<RunResult> work) {
        this.id = id;
        this.work = work;
    }

    public long id() {
        return id;
    }

    /** Carries the run out on the calling thread. A failure is part of the result. */
    public RunResult run() {
        if (started.getAndSet(true)) {
            throw new IllegalStateException("Run " + id + " has been started before");
        }
        return work.get();
    }
}
