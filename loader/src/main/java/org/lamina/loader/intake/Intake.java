package org.lamina.loader.intake;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.lamina.loader.request.Progress;
import org.lamina.loader.rows.Rows;
import org.lamina.loader.rows.TableWork;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.loader.source.RowWriter;
import org.lamina.model.table.Column;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** Reads the sources of one load, one after another. Their rows share blocks, so that small files cost no more. */
public final class Intake {
    private final TableWork work;
    private final List<RowSource> sources;
    private final List<Column> given;
    private final boolean deleting;
    private final Origins origins;
    private final Map<Integer, NumberCoder> coders = new TreeMap<>();
    private final Deque<BlockWriter> idleWriters = new ConcurrentLinkedDeque<>();
    private final List<Rows> runs = Collections.synchronizedList(new ArrayList<>());
    private final AtomicLong rowsRead = new AtomicLong();
    private final DoubleAdder sourcesRead = new DoubleAdder();

    /** Prepares to read whole rows, or only keys that are to be deleted. */
    public Intake(TableWork work, List<RowSource> sources, boolean deleting) {
        this.work = work;
        this.sources = sources;
        this.deleting = deleting;
        this.given = deleting
                ? work.table().key().stream().map(work.table()::column).toList()
                : work.table().columns();
        this.origins = new Origins(sources);
        for (int index = 0; index < work.columns().size(); index++) {
            StoredColumn column = work.columns().get(index);
            if (column.coded() && !column.type().isText()) {
                coders.put(
                        index,
                        new NumberCoder(work.transaction().appender(work.table().name(), column)));
            }
        }
    }

    public Origins origins() {
        return origins;
    }

    /** Reads every source, giving its rows the batch number at its index. */
    public List<Rows> readAll(IntToLongFunction batchOfSource) {
        TableSnapshot before = work.current();
        for (int index = 0; index < sources.size(); index++) {
            work.checkCancelled();
            sources.get(index).read(new Sink(index, batchOfSource.applyAsLong(index)));
        }
        List<Rows> read = finish();
        ExpectedKeys.code(work, before);
        return read;
    }

    private void lendWriter(int source, Consumer<BlockWriter> task) {
        BlockWriter idle = idleWriters.pollFirst();
        BlockWriter writer = idle != null
                ? idle
                : new BlockWriter(work, given, deleting, origins, new Block(work, coders, this::add));
        writer.setSource(source);
        task.accept(writer);
        idleWriters.addFirst(writer);
    }

    private List<Rows> finish() {
        work.forEach(List.copyOf(idleWriters), BlockWriter::flush);
        idleWriters.clear();
        work.progress().report(Progress.Stage.READING, rowsRead.get(), 1);
        return List.copyOf(runs);
    }

    private void add(Rows run) {
        runs.add(run);
        double share = Math.min(1, sourcesRead.sum() / sources.size());
        work.progress().report(Progress.Stage.READING, rowsRead.addAndGet(run.count()), share);
    }

    private final class Sink implements RowSink {
        private final int source;
        private final long batch;

        Sink(int source, long batch) {
            this.source = source;
            this.batch = batch;
        }

        @Override
        public List<Column> columns() {
            return given;
        }

        @Override
        public void write(Consumer<RowWriter> task) {
            lendWriter(source, writer -> {
                writer.setBatch(batch);
                task.accept(writer);
            });
        }

        @Override
        public void writeInParallel(Consumer<RowWriter> task) {
            work.forEach(Collections.nCopies(work.limits().workers(), task), this::write);
        }

        @Override
        public void advance(double share) {
            sourcesRead.add(share);
        }
    }
}
