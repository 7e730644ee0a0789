package org.lamina.engine.filter;

import java.nio.channels.Selector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.engine.lookup.Classes;
import org.lamina.engine.lookup.Domain;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;
import org.lamina.store.segment.Segment;
import org.roaringbitmap.IntIterator;

/** A condition that was tested once per class of its column's domain, so that a row needs one array look-up. */
final class LookupFilter extends ColumnFilter {

    private record Buckets(int count, boolean exact) {}

    private final Classes classes;
    private final Domain domain;
    private final int[] classOf;
    private final byte[] classPasses;
    private final Span passing = new Span();
    private final Span failing = new Span();
    private final Map<Buckets, Optional<int[]>> buckets = new ConcurrentHashMap<>();
    private byte[] positionPasses = {};

    /** Positions other than NULL's. */
    private static final class Span {
        int lowest = Integer.MAX_VALUE;
        int highest;
        int count;

        boolean meets(int from, int to) {
            return from <= highest && to >= lowest;
        }
    }

    LookupFilter(Expression condition, Classes classes, Evaluator evaluator) {
        super(classes.domain().column(), condition);
        this.classes = classes;
        this.domain = classes.domain();
        this.classOf = classes.classOf();
        this.classPasses = new byte[classes.count()];
        Rows rows = new Rows();
        for (int from = 0; from < classes.count(); from += Rows.CAPACITY) {
            int count = Math.min(Rows.CAPACITY, classes.count() - from);
            rows.setRun(domain, from, count);
            for (int i = 0; i < count; i++) {
                rows.selection()[i] = classes.representative(from + i);
            }
            rows.setSelected(count);
            long[] truths = evaluator.evaluate(rows);
            for (int i = 0; i < count; i++) {
                record(from + i, truths[i] == 1);
            }
        }
    }

    @Override
    public double selectivity() {
        return (double) passing.count / domain.size();
    }

    @Override
    public Verdict judge(Segment segment) {
        Verdict byRange = super.judge(segment);
        if (byRange != Verdict.SOME || !column.coded()) {
            return byRange;
        }
        return segment.presentCodes(column)
                .map(codes -> judge(codes.getIntIterator()))
                .orElse(byRange);
    }

    @Override
    Verdict judge(Frame frame) {
        boolean hasNull = frame.lowest() == column.storedNull();
        boolean anyPass = hasNull && passes(0);
        boolean anyFail = hasNull && !passes(0);
        if (frame.hasValues()) {
            int from = Math.max(1, domain.positionOf(frame.min()));
            int to = domain.positionOf(frame.max());
            if (to - from > Domain.MOST_TESTED_POSITIONS) {
                return Verdict.of(anyPass || passing.meets(from, to), anyFail || failing.meets(from, to));
            }
            for (int position = from; position <= to && !(anyPass && anyFail); position++) {
                anyPass |= passes(position);
                anyFail |= !passes(position);
            }
        }
        return Verdict.of(anyPass, anyFail);
    }

    @Override
    Optional<int[]> buckets(int bucketCount, boolean exact) {
        return buckets.computeIfAbsent(new Buckets(bucketCount, exact), this::findBuckets);
    }

    @Override
    public Selector newSelector() {
        int[] positions = new int[Rows.CAPACITY];
        long[] scratch = new long[domain.isLinear() ? 0 : Rows.CAPACITY];
        return rows -> {
            Frame frame = SegmentSource.of(rows).frame(column);
            byte[] passes = passesUpTo(frame.hasValues() ? domain.positionOf(frame.max()) : 0);
            domain.readPositions(rows, positions, scratch);
            mark(passes, positions, rows.count(), rows.marks());
            rows.keepMarked();
        };
    }

    private static void mark(byte[] passes, int[] positions, int count, byte[] marks) {
        for (int i = 0; i < count; i++) {
            marks[i] = passes[positions[i]];
        }
    }

    /** Filled only as far as needed: an aggregate holds each class's first code, and those are early ones. */
    private synchronized byte[] passesUpTo(int position) {
        if (position >= positionPasses.length) {
            byte[] longer = Arrays.copyOf(positionPasses, (int) Math.min(domain.size(), 2L * position + 1));
            for (int next = positionPasses.length; next < longer.length; next++) {
                longer[next] = classPasses[classOf[next]];
            }
            positionPasses = longer;
        }
        return positionPasses;
    }

    private Verdict judge(IntIterator codes) {
        boolean anyPass = false;
        boolean anyFail = false;
        while (codes.hasNext() && !(anyPass && anyFail)) {
            boolean passes = passes(codes.next());
            anyPass |= passes;
            anyFail |= !passes;
        }
        return Verdict.of(anyPass, anyFail);
    }

    private Optional<int[]> findBuckets(Buckets of) {
        if (!of.exact() && passing.count > of.count() / INDEX_GAIN) {
            return Optional.empty();
        }
        BitSet wanted = new BitSet();
        wanted.set(0, passes(0));
        int last = of.exact() ? Math.min(passing.highest, of.count() - 1) : passing.highest;
        for (int code = passing.lowest; code <= last; code++) {
            if (passes(code)) {
                wanted.set(code & (of.count() - 1));
            }
        }
        return Optional.of(wanted.stream().toArray());
    }

    private boolean passes(int position) {
        return classPasses[classOf[position]] != 0;
    }

    private void record(int number, boolean passes) {
        classPasses[number] = (byte) (passes ? 1 : 0);
        if (classes.size(number) > 0) {
            Span span = passes ? passing : failing;
            span.lowest = Math.min(span.lowest, classes.lowest(number));
            span.highest = Math.max(span.highest, classes.highest(number));
            span.count += classes.size(number);
        }
    }
}
