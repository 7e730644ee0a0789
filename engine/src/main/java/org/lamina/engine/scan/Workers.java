package org.lamina.engine.scan;

import com.google.common.base.Throwables;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Spreads work over the cores. The caller always works too, so nested and concurrent jobs cannot wait on each other. */
public final class Workers implements AutoCloseable {
    private final int cores;
    private final ExecutorService pool;

    public Workers() {
        this(Runtime.getRuntime().availableProcessors());
    }

    /** Work that waits for a disk can use more threads than there are cores. */
    public Workers(int cores) {
        this.cores = cores;
        this.pool = Executors.newFixedThreadPool(
                cores, Thread.ofPlatform().name("lamina-engine").daemon().factory());
    }

    /** A job's tasks, which its threads take in turn. */
    public static final class Tasks {
        private final int count;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

        private Tasks(int count) {
            this.count = count;
        }

        /** Runs tasks until none is left or another thread has failed. */
        public void drain(IntConsumer task) {
            for (int index = next.getAndIncrement();
                    index < count && failure.get() == null;
                    index = next.getAndIncrement()) {
                task.accept(index);
            }
        }
    }

    public int cores() {
        return cores;
    }

    public void runAll(int taskCount, IntConsumer task) {
        run(taskCount, taskCount, tasks -> tasks.drain(task));
    }

    /** Runs the worker on up to the given number of threads. The first failure is thrown once all have stopped. */
    public void run(int taskCount, int mostThreads, Consumer<Tasks> worker) {
        Tasks tasks = new Tasks(taskCount);
        // Counts the threads at work. Once the last has left, a helper that was still queued cannot join.
        Phaser working = new Phaser(1);
        for (int helper = 1; helper < Math.min(cores, mostThreads); helper++) {
            pool.execute(() -> {
                if (tasks.next.get() < taskCount && working.register() >= 0) {
                    work(worker, tasks, working);
                }
            });
        }
        work(worker, tasks, working);
        working.awaitAdvance(0);
        Throwable failure = tasks.failure.get();
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static void work(Consumer<Tasks> worker, Tasks tasks, Phaser working) {
        try {
            worker.accept(tasks);
        } catch (RuntimeException | Error e) {
            tasks.failure.compareAndSet(null, e);
        } finally {
            working.arriveAndDeregister();
        }
    }
}
