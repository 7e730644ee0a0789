package org.lamina.operations;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.lamina.engine.Engine;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.operations.request.Settings;
import org.lamina.store.Store;

/** A load of the sales whose rows do not come until it is let go, so that it holds its lock meanwhile. */
final class LockHolder implements RowSource {
    private final CompletableFuture<Void> reading = new CompletableFuture<>();
    private final CompletableFuture<Void> released = new CompletableFuture<>();

    /** Holds the lock in a process of its own, and says so on standard output. */
    public static void main(String[] arguments) throws IOException {
        LockHolder holder = new LockHolder();
        CompletableFuture<RunResult> run =
                holder.start(new Operations(Store.open(Path.of(arguments[0])), new Engine(), Settings.defaults()));
        System.out.println(run.isDone() ? run.join() : "holding");
        System.exit(System.in.read());
    }

    /** Returns once the run has its lock. */
    CompletableFuture<RunResult> start(Operations operations) {
        Request load = new Request.Load("sale", List.of(this), Optional.empty(), Optional.empty());
        CompletableFuture<RunResult> run =
                CompletableFuture.supplyAsync(() -> operations.run(load), task -> new Thread(task).start());
        CompletableFuture.anyOf(reading, run).join();
        return run;
    }

    void release() {
        released.complete(null);
    }

    @Override
    public String name() {
        return "slow rows";
    }

    @Override
    public void read(RowSink sink) {
        reading.complete(null);
        released.join();
    }
}
