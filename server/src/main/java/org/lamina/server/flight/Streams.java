package org.lamina.server.flight;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.server.service.Deadlines;

/**
 * The results that are being sent. Each has a thread, because gRPC says on the call's own thread that the client has
 * room for more, or has gone.
 */
final class Streams implements AutoCloseable {
    static final int MOST = 256;

    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final BufferAllocator allocator;
    private final Duration idleLimit;
    private final Function<Cancellation, Deadlines.Deadline> timeout;
    private final Set<Stream> running = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            MOST,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("lamina-flight-%d")
                    .build());

    /** Computes a result, and hands it over while its snapshot is pinned. */
    interface Work {
        void run(Cancellation cancellation, Consumer<Dataset> sender);
    }

    Streams(BufferAllocator allocator, Duration idleLimit, Function<Cancellation, Deadlines.Deadline> timeout) {
        this.allocator = allocator;
        this.idleLimit = idleLimit;
        this.timeout = timeout;
    }

    void start(String id, ServerStreamListener client, Work work) {
        Stream stream = new Stream(id, client);
        client.setOnReadyHandler(stream.wake::release);
        client.setOnCancelHandler(() -> stream.cancel("The statement was cancelled."));
        running.add(stream);
        try {
            threads.execute(() -> stream.run(work));
        } catch (RejectedExecutionException e) {
            running.remove(stream);
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    MOST + " results are open and partly read. Close some, or read them to the end.",
                    e);
        }
    }

    /** Returns whether a result of that id was being sent. */
    boolean cancel(String id) {
        List<Stream> found =
                running.stream().filter(stream -> stream.id.equals(id)).toList();
        found.forEach(stream -> stream.cancel("The statement was cancelled."));
        return !found.isEmpty();
    }

    @Override
    public void close() {
        threads.shutdown();
        running.forEach(stream -> stream.cancel("The server is stopping."));
        MoreExecutors.shutdownAndAwaitTermination(threads, STOP_WAIT);
    }

    private final class Stream {
        private final String id;
        private final ServerStreamListener client;
        private final Cancellation cancellation = new Cancellation();
        private final Semaphore wake = new Semaphore(0);

        Stream(String id, ServerStreamListener client) {
            this.id = id;
            this.client = client;
        }

        void cancel(String why) {
            cancellation.cancel(why);
            wake.release();
        }

        void run(Work work) {
            try {
                work.run(cancellation, this::send);
                client.completed();
            } catch (RuntimeException | Error e) {
                client.error(Statuses.of(e));
            } finally {
                running.remove(this);
            }
        }

        private void send(Dataset dataset) {
            try (VectorSchemaRoot root = VectorSchemaRoot.create(dataset.schema(), allocator)) {
                Batches batches = new Batches(timed(dataset.source()), root);
                // Most failures come with the first rows, and then no schema has been sent that promises any.
                boolean filled = timed(batches::fill);
                client.start(root);
                for (; filled; filled = timed(batches::fill)) {
                    awaitRoom();
                    client.putNext();
                }
            }
        }

        /** The time limit is for the server's work, not for the client's reading. */
        private <T> T timed(Supplier<T> step) {
            try (var _ = timeout.apply(cancellation)) {
                return step.get();
            }
        }

        private void awaitRoom() {
            wake.drainPermits();
            for (cancellation.check(); !client.isReady(); cancellation.check()) {
                if (!Uninterruptibles.tryAcquireUninterruptibly(wake, idleLimit)) {
                    throw CallStatus.TIMED_OUT
                            .withDescription(
                                    "The rest of this result is gone: it was left unread too long. Run the statement again.")
                            .toRuntimeException();
                }
            }
        }
    }
}
