package org.lamina.engine.group;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.lamina.engine.expression.Evaluator;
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

    record Digit(Classes classes, int word, long stride) {}

    record Wide(Supplier<Evaluator> evaluator, int word) {}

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

    KeyReader newReader() {
        return new KeyReader(digits, wides, width);
    }
}
