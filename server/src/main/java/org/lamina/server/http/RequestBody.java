package org.lamina.server.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.LaminaException;

/** Carries a request's bytes from the event loop to the handler's thread, holding few of them at a time. */
final class RequestBody extends InputStream {
    private static final int FULL_BYTES = 1 << 20;

    private final long maxBytes;
    private final Duration patience;
    private final Runnable onRoom;
    private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
    private long received;
    private int buffered;
    private boolean complete;
    private @Nullable LaminaException failure;

    /** The callback runs, on the reading thread, when a full buffer has room again. */
    RequestBody(long maxBytes, Duration patience, Runnable onRoom) {
        this.patience = patience;
        this.maxBytes = maxBytes;
        this.onRoom = onRoom;
    }

    synchronized void add(byte[] bytes, boolean last) {
        received += bytes.length;
        if (received > maxBytes) {
            fail(HttpRefusal.tooLarge(maxBytes));
        }
        if (failure == null && bytes.length > 0) {
            pieces.add(ByteBuffer.wrap(bytes));
            buffered += bytes.length;
        }
        complete = last;
        notifyAll();
    }

    /** Makes reading throw, so that a part of a body is never taken for the whole. */
    synchronized void fail(LaminaException cause) {
        if (failure == null) {
            failure = cause;
        }
        notifyAll();
    }

    synchronized boolean isComplete() {
        return complete && failure == null;
    }

    synchronized boolean isFull() {
        return !complete && buffered >= FULL_BYTES;
    }

    /** Whether a handler has enough to start on. Until then a slow sender holds no thread. */
    synchronized boolean isReady() {
        return complete || failure != null || isFull();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public synchronized int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        ByteBuffer piece = awaitPiece();
        if (piece == null) {
            return -1;
        }
        int count = Math.min(length, piece.remaining());
        piece.get(into, offset, count);
        if (!piece.hasRemaining()) {
            pieces.remove();
        }
        boolean wasFull = isFull();
        buffered -= count;
        if (wasFull && !isFull()) {
            onRoom.run();
        }
        return count;
    }

    private synchronized @Nullable ByteBuffer awaitPiece() throws InterruptedIOException {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (failure == null && pieces.isEmpty() && !complete) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    fail(HttpRefusal.stalled(patience));
                }
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while reading a request");
        }
        if (failure != null) {
            throw failure;
        }
        return pieces.peek();
    }
}
