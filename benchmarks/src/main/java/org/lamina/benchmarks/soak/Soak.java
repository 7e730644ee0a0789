package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.lamina.benchmarks.BenchmarkFailure;
import org.lamina.benchmarks.peer.Answer;
import org.lamina.benchmarks.peer.Folders;
import org.lamina.benchmarks.peer.LaminaFolder;
import org.lamina.benchmarks.peer.ServerProcess;
import org.lamina.engine.Engine;
import org.lamina.operations.Operations;
import org.lamina.operations.request.Request;
import org.lamina.operations.request.RunResult;
import org.lamina.operations.request.Settings;
import org.lamina.store.Store;

/**
 * Two lines of workers share a store, one loading and one merging and cleaning up, and are killed again and again. All
 * the while a server answers queries from it.
 */
public final class Soak {
    private static final int ROWS_PER_LOAD = 300;
    private static final int MONTHS = 3;
    private static final Duration PAUSE_BETWEEN_QUERIES = Duration.ofMillis(100);

    private final Path incoming;
    private final LaminaFolder lamina;
    private final Workers workers;
    private final SplittableRandom random;
    private final Tally tally;

    public Soak(Path folder, long seed, int kills, PrintWriter progress) throws IOException {
        Folders.fresh(folder);
        this.incoming = Files.createDirectory(folder.resolve("incoming"));
        this.lamina = new LaminaFolder(folder.resolve("data"));
        this.workers = new Workers(folder, lamina.path(), incoming);
        this.random = new SplittableRandom(seed);
        this.tally = new Tally(kills, progress);
    }

    /** Returns what it did, unless an answer was wrong, a step failed or a file was leaked. */
    public String run() throws IOException, SQLException, InterruptedException {
        try (Shop shop = new Shop(incoming, random.nextLong(), ROWS_PER_LOAD, MONTHS)) {
            operate(shop.deployment());
            workers.rehearse(List.of(
                    shop.changeProducts(),
                    shop.upsertSales(),
                    shop.appendRefunds(),
                    shop.appendRefunds(),
                    shop.upsertSales(),
                    shop.unloadRefunds(),
                    Step.merge("sale"),
                    Step.cleanUp()));
            Changes changes = new Changes(shop);
            try (ServerProcess server = lamina.serve();
                    Connection facts = server.connect(false);
                    Connection aggregates = server.connect(true)) {
                killWhileAsking(changes, List.of(facts, aggregates));
            }
        }
        operate(new Request.Verify(List.of(), false, false, false));
        List<Path> leaked = Leftovers.afterCleanUp(Store.open(lamina.path()));
        if (!leaked.isEmpty()) {
            throw new BenchmarkFailure("Clean-up left these files: " + leaked);
        }
        return tally + "\nNo answer was wrong, verify found no difference, and no file was leaked.";
    }

    private void killWhileAsking(Changes changes, List<Connection> connections)
            throws SQLException, InterruptedException {
        ask(changes, connections);
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletionService<Duty> killers = new ExecutorCompletionService<>(threads);
            List<Duty> duties = new ArrayList<>(List.of(changes, new Upkeep()));
            for (Duty duty : duties) {
                Killer killer =
                        new Killer(() -> workers.start(duty.getClass().getSimpleName()), duty, tally, random.split());
                killers.submit(() -> {
                    killer.run();
                    return duty;
                });
            }
            while (!duties.isEmpty()) {
                Future<Duty> ended = killers.poll(PAUSE_BETWEEN_QUERIES.toMillis(), TimeUnit.MILLISECONDS);
                if (ended != null) {
                    duties.remove(ended.get());
                }
                ask(changes, connections);
            }
        } catch (ExecutionException e) {
            throw new BenchmarkFailure("A step failed: " + e.getCause());
        } finally {
            threads.shutdownNow();
            threads.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    private void ask(Changes changes, List<Connection> connections) throws SQLException {
        for (Connection connection : connections) {
            for (int query = 0; query < Shop.QUERIES.size(); query++) {
                int earliest = changes.earliestAllowed();
                changes.check(query, Answer.of(connection, Shop.QUERIES.get(query)), earliest);
                tally.answerChecked();
            }
        }
    }

    private void operate(Request request) {
        try (Store store = Store.openOrCreate(lamina.path());
                Engine engine = new Engine();
                Operations operations = new Operations(store, engine, Settings.defaults())) {
            RunResult result = operations.run(request).orThrow();
            if (result.exitStatus() != 0) {
                throw new BenchmarkFailure(String.join("\n", result.report()));
            }
        }
    }
}
