package org.lamina.engine.lookup;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lamina.engine.expression.Compiler;
import org.lamina.engine.expression.Decoder;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.TableInputs;
import org.lamina.engine.query.Cancellation;
import org.lamina.engine.query.MemoryBudget;
import org.lamina.model.expression.Expression;
import org.lamina.store.file.Frame;

/**
 * A domain's positions, sorted into classes that agree on some expressions: the 25 categories of 800,000 products, say.
 * Grouping by those expressions is then one array look-up per row, and a filter on them is tested once per class.
 * Classes are numbered in order of their first position, so NULL is in class 0.
 */
public final class Classes {
    private final Domain domain;
    private final int[] classOf;
    /** The same in a quarter of the processor's cache, if the classes are that few; else empty. */
    private final byte[] smallClassOf;

    private final KeyTable values;
    private final List<Decoder> decoders;
    private final int[] lowest;
    private final int[] highest;
    private final int[] sizes;
    private final long bytes;

    Classes(
            Domain domain,
            List<Expression> expressions,
            TableInputs inputs,
            Cancellation cancellation,
            long memoryLimit) {
        MemoryBudget budget = new MemoryBudget(memoryLimit);
        Compiler compiler = new Compiler(inputs, budget);
        List<Evaluator> evaluators = expressions.stream().map(compiler::compile).toList();
        this.domain = domain;
        this.decoders = expressions.stream().map(compiler::decoder).toList();
        this.classOf = new int[domain.size()];
        this.values = new KeyTable(expressions.size(), budget);
        Rows rows = new Rows();
        long[][] words = new long[expressions.size()][];
        for (int from = 0; from < domain.size(); from += Rows.CAPACITY) {
            cancellation.check();
            rows.setRun(domain, from, Math.min(Rows.CAPACITY, domain.size() - from));
            Arrays.setAll(words, i -> evaluators.get(i).evaluate(rows));
            for (int i = 0; i < rows.count(); i++) {
                classOf[from + i] = values.add(words, i);
            }
        }
        this.lowest = new int[values.size()];
        this.highest = new int[values.size()];
        this.sizes = new int[values.size()];
        for (int position = 1; position < classOf.length; position++) {
            int number = classOf[position];
            if (sizes[number]++ == 0) {
                lowest[number] = position;
            }
            highest[number] = position;
        }
        this.smallClassOf = new byte[values.size() <= 1 << Byte.SIZE ? classOf.length : 0];
        for (int position = 0; position < smallClassOf.length; position++) {
            smallClassOf[position] = (byte) classOf[position];
        }
        this.bytes = budget.used() + smallClassOf.length + (classOf.length + 3L * values.size()) * Integer.BYTES;
    }

    public Domain domain() {
        return domain;
    }

    public int count() {
        return values.size();
    }

    /** By position. The array is shared: do not change it. */
    public int[] classOf() {
        return classOf;
    }

    /** Adds each position's class, times a factor, to a sum. */
    public void addNumbers(int[] positions, int count, long factor, long[] sums) {
        if (smallClassOf.length > 0) {
            for (int i = 0; i < count; i++) {
                sums[i] += (smallClassOf[positions[i]] & 0xFF) * factor;
            }
        } else {
            for (int i = 0; i < count; i++) {
                sums[i] += classOf[positions[i]] * factor;
            }
        }
    }

    /** The class's first position. */
    public int representative(int number) {
        return number == 0 ? 0 : lowest[number];
    }

    /** How many positions other than NULL's the class has. */
    public int size(int number) {
        return sizes[number];
    }

    /** The first position other than NULL's, if there is one. */
    public int lowest(int number) {
        return lowest[number];
    }

    public int highest(int number) {
        return highest[number];
    }

    /** The class that holds every value in a frame, where a short look shows that one does. */
    public OptionalInt soleClass(Frame frame) {
        int number = classOf[domain.positionOf(frame.lowest())];
        if (frame.hasValues()) {
            int from = domain.positionOf(frame.min());
            int to = domain.positionOf(frame.max());
            if (to - from > Domain.MOST_TESTED_POSITIONS
                    || IntStream.rangeClosed(from, to).anyMatch(position -> classOf[position] != number)) {
                return OptionalInt.empty();
            }
        }
        return OptionalInt.of(number);
    }

    /** What one of the expressions gives throughout a class. */
    public long value(int number, int expression) {
        return values.word(number, expression);
    }

    public Decoder decoder(int expression) {
        return decoders.get(expression);
    }

    /** Whether each of these classes lies within one of the others. */
    boolean refines(Classes coarser) {
        for (int position = 0; position < classOf.length; position++) {
            if (coarser.classOf[position] != coarser.classOf[representative(classOf[position])]) {
                return false;
            }
        }
        return true;
    }

    long bytes() {
        return bytes;
    }
}
