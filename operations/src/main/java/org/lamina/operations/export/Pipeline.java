package org.lamina.operations.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.LongConsumer;
import org.lamina.engine.Engine;
import org.lamina.engine.query.Cancellation;
import org.lamina.store.segment.Segment;
import org.lamina.store.snapshot.TableSnapshot;

/**
 * Takes rows to a writer in order, a round at a time: one thread writes what the last round encoded while the others
 * encode more. So a slow stream holds up at most one of the engine's threads, and only two rounds are in memory.
 */
final class Pipeline {
    private static final int BLOCK_CELLS = 1 << 16;
    private static final int BLOCKS_PER_CORE = 4;
    private static final int MOST_BLOCKS = 32;

    /** Buffers that serve one block after another. */
    private record Slot(Block block, FormatWriter.Part part) {}

    private record Job(Segment segment, int from, int to, Slot slot) {
        void encode(int firstRow) {
            slot.block().read(segment, firstRow, to);
            slot.part().encode(slot.block());
        }
    }

    private final TableSnapshot table;
    private final Queue<Segment> segments;
    private final FormatWriter writer;
    private final Cancellation cancellation;
    private final Queue<Slot> freeSlots = new ArrayDeque<>();
    private final int blockRows;
    private final int roundBlocks =
            Math.min(MOST_BLOCKS, BLOCKS_PER_CORE * Runtime.getRuntime().availableProcessors());
    private int nextRow;

    Pipeline(TableSnapshot table, List<Segment> segments, FormatWriter writer, Cancellation cancellation) {
        this.table = table;
        this.segments = new ArrayDeque<>(segments);
        this.writer = writer;
        this.cancellation = cancellation;
        this.blockRows = Math.clamp(BLOCK_CELLS / table.columns().size(), 1, 2 * Segment.BLOCK_ROWS);
    }

    long run(Engine engine, LongConsumer rowsDone) throws IOException {
        long rows = 0;
        List<Job> encoded = List.of();
        while (!encoded.isEmpty() || !segments.isEmpty()) {
            List<Job> next = nextRound();
            runRound(engine, encoded, next);
            for (Job job : encoded) {
                rows += job.to() - job.from();
                freeSlots.add(job.slot());
            }
            rowsDone.accept(rows);
            encoded = next;
        }
        return rows;
    }

    private List<Job> nextRound() {
        List<Job> jobs = new ArrayList<>();
        while (jobs.size() < roundBlocks && !segments.isEmpty()) {
            Segment segment = segments.element();
            int to = Math.min(nextRow + blockRows, segment.rows());
            Slot slot =
                    freeSlots.isEmpty() ? new Slot(new Block(table, blockRows), writer.newPart()) : freeSlots.remove();
            jobs.add(new Job(segment, nextRow, to, slot));
            nextRow = to;
            if (to == segment.rows()) {
                segments.remove();
                nextRow = 0;
            }
        }
        return jobs;
    }

    private void runRound(Engine engine, List<Job> toWrite, List<Job> toEncode) throws IOException {
        try {
            engine.runAll(1 + toEncode.size(), task -> {
                if (task == 0) {
                    toWrite.forEach(this::write);
                } else {
                    Job job = toEncode.get(task - 1);
                    job.encode(job.from());
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private void write(Job job) {
        try {
            for (int row = job.from(); row < job.to(); row += job.slot().block().rows()) {
                cancellation.check();
                if (row > job.from()) {
                    // Long texts filled the block early.
                    job.encode(row);
                }
                job.slot().part().write();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
