package org.lamina.benchmarks.soak;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import org.lamina.benchmarks.peer.ChildJvm;
import org.lamina.store.run.Outcome;

/** Starts one worker after another on a duty, lets each finish a few steps, and kills it in the middle of the next. */
final class Killer {
    private static final int MOST_STEPS_SURVIVED = 4;

    /** How long a worker takes depends on what it does, and on how much it has warmed up. */
    private record Work(String name, int stepsBefore) {}

    private final Map<Work, Long> lastNanos = new HashMap<>();
    private final Callable<ChildJvm> workers;
    private final Duty duty;
    private final Tally tally;
    private final SplittableRandom random;

    Killer(Callable<ChildJvm> workers, Duty duty, Tally tally, SplittableRandom random) {
        this.workers = workers;
        this.duty = duty;
        this.tally = tally;
        this.random = random;
    }

    /** Ends with the duty's last step done, so that the store has only one right state. */
    void run() throws Exception {
        while (true) {
            try (ChildJvm worker = workers.call()) {
                worker.readLine();
                if (finishes(worker, new Work(Worker.OPEN, 0), Worker.OPEN, random.nextInt(20) == 0)
                                .isPresent()
                        && survives(worker)) {
                    return;
                }
            }
        }
    }

    private boolean survives(ChildJvm worker) throws IOException, SQLException, InterruptedException {
        int spared = random.nextInt(MOST_STEPS_SURVIVED + 1);
        for (int count = 0; ; count++) {
            Step step = duty.current();
            Work work = new Work(step.action().name(), Math.min(count, 1));
            Optional<Outcome> outcome = finishes(worker, work, step.toLine(), count >= spared && !tally.isComplete());
            if (outcome.isEmpty()) {
                return false;
            }
            duty.done();
            tally.finished(step, outcome.get());
            if (tally.isComplete()) {
                return true;
            }
        }
    }

    /** Empty if the worker was killed. One that is doomed still lives on if it beats its moment. */
    private Optional<Outcome> finishes(ChildJvm worker, Work work, String order, boolean doomed)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        worker.writeLine(order);
        Long usual = lastNanos.get(work);
        if (doomed && usual != null && worker.staysSilentFor(Duration.ofNanos(random.nextLong(usual)))) {
            worker.kill();
            tally.killedDuring(work.name());
            return Optional.empty();
        }
        Outcome outcome = Outcome.valueOf(worker.readLine());
        lastNanos.put(work, System.nanoTime() - start);
        return Optional.of(outcome);
    }
}
