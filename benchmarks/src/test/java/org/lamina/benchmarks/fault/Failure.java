package org.lamina.benchmarks.fault;

import java.io.IOException;

/** Fails one step or, as a full disk does, every step from there on. Files can still be deleted. */
final class Failure implements SteppedDisk.Listener {
    private final boolean full;
    private int stepsLeft;
    SteppedDisk.Kind failed;

    Failure(int step, boolean full) {
        this.stepsLeft = step;
        this.full = full;
    }

    String message() {
        return full ? "No space left on device" : "Input/output error";
    }

    @Override
    public void before(SteppedDisk.Kind kind) throws IOException {
        if (kind == SteppedDisk.Kind.DELETE) {
            return;
        }
        if (stepsLeft-- == 0) {
            failed = kind;
        }
        if (stepsLeft == -1 || (failed != null && full)) {
            throw new IOException(message());
        }
    }
}
