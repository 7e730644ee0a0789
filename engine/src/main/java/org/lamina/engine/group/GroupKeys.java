package org.lamina.engine.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.lookup.Classes;

/**
 * How rows become keys of a few longs. Columns that have {@link Classes} are packed together as the digits of one
 * number; any other expression takes a long of its own.
 */
public final class GroupKeys {
    /** Reads one part of a group's key back. */
    @FunctionalInterface
    public interface Part {
        long of(GroupTable table, int group);
    }

    /** Computes the keys of rows, as one array per word. Each thread has its own. */
    @FunctionalInterface
    interface Reader {
        long[][] read(Rows rows);
    }

    private record Digit(Classes classes, int word, long stride) {}

    private record Wide(Supplier<Evaluator> evaluator, int word) {}

    private final List<Digit> digits = new ArrayList<>();
    private final List<Wide> wides = new ArrayList<>();
    private int width;
    private int packedWord = -1;
    private long packedSpace = 1;

    /** Groups by classes. The part gives a group's class. */
    public Part add(Classes classes) {
        int count = classes.count();
        if (packedWord < 0 || packedSpace > Long.MAX_VALUE / count) {
            packedWord = width++;
            packedSpace = 1;
        }
        Digit digit = new Digit(classes, packedWord, packedSpace);
        digits.add(digit);
        packedSpace *= count;
        return (table, group) -> table.word(group, digit.word()) / digit.stride() % count;
    }

    /** Groups by what an evaluator gives, and so does the part. */
    public Part add(Supplier<Evaluator> evaluator) {
        Wide wide = new Wide(evaluator, width++);
        wides.add(wide);
        return (table, group) -> table.word(group, wide.word());
    }

    int width() {
        return width;
    }

    /** How many keys there can be, or the greatest long if that is not known. */
    long space() {
        return (wides.isEmpty() && width <= 1) ? packedSpace : Long.MAX_VALUE;
    }

    Reader newReader() {
        long[][] words = new long[width][];
        digits.stream().mapToInt(Digit::word).distinct().forEach(word -> words[word] = new long[Rows.CAPACITY]);
        List<Evaluator> evaluators =
                wides.stream().map(wide -> wide.evaluator().get()).toList();
        int[] positions = new int[Rows.CAPACITY];
        long[] scratch = new long
                [digits.stream().allMatch(digit -> digit.classes().domain().isLinear()) ? 0 : Rows.CAPACITY];
        return rows -> {
            digits.forEach(digit -> Arrays.fill(words[digit.word()], 0, rows.count(), 0));
            for (Digit digit : digits) {
                digit.classes().domain().readPositions(rows, positions, scratch);
                addDigits(digit.classes().classOf(), positions, digit.stride(), rows.count(), words[digit.word()]);
            }
            for (int i = 0; i < evaluators.size(); i++) {
                words[wides.get(i).word()] = evaluators.get(i).evaluate(rows);
            }
            return words;
        };
    }

    private static void addDigits(int[] classOf, int[] positions, long stride, int count, long[] packed) {
        for (int i = 0; i < count; i++) {
            packed[i] += classOf[positions[i]] * stride;
        }
    }
}
