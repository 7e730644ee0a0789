package org.lamina.engine.group;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lamina.engine.expression.Evaluator;
import org.lamina.engine.expression.Rows;
import org.lamina.engine.expression.SegmentSource;
import org.lamina.engine.group.GroupKeys.Digit;
import org.lamina.engine.group.GroupKeys.Wide;
import org.lamina.engine.lookup.Classes;
import org.lamina.store.segment.Segment;

/** Computes the keys of rows, as one array per word. Each thread has its own. */
final class KeyReader {
    private final List<Digit> digits;
    private final List<Wide> wides;
    private final List<Evaluator> evaluators;
    private final long[][] words;
    private final int[] positions = new int[Rows.CAPACITY];
    private final long[] scratch;

    // A digit that is the same throughout a segment, as the year is in a month, is not read.
    private final List<Digit> varying = new ArrayList<>();
    private final long[] fixed;
    private String segmentId = "";

    KeyReader(List<Digit> digits, List<Wide> wides, int width) {
        this.digits = digits;
        this.wides = wides;
        this.evaluators = wides.stream().map(wide -> wide.evaluator().get()).toList();
        this.words = new long[width][];
        this.fixed = new long[width];
        this.scratch = new long
                [digits.stream().allMatch(digit -> digit.classes().domain().isLinear()) ? 0 : Rows.CAPACITY];
        digits.stream().mapToInt(Digit::word).distinct().forEach(word -> words[word] = new long[Rows.CAPACITY]);
    }

    long[][] words() {
        return words;
    }

    /** Returns true if all the rows have one key; then only the first row's is written. */
    boolean read(Rows rows) {
        enter(SegmentSource.of(rows));
        boolean oneKey = varying.isEmpty() && wides.isEmpty();
        int filled = -1;
        for (Digit digit : digits) {
            if (digit.word() != filled) {
                filled = digit.word();
                Arrays.fill(words[filled], 0, oneKey ? 1 : rows.count(), fixed[filled]);
            }
        }
        for (Digit digit : varying) {
            digit.classes().domain().readPositions(rows, positions, scratch);
            digit.classes().addNumbers(positions, rows.count(), digit.stride(), words[digit.word()]);
        }
        for (int i = 0; i < evaluators.size(); i++) {
            words[wides.get(i).word()] = evaluators.get(i).evaluate(rows);
        }
        return oneKey;
    }

    private void enter(Segment segment) {
        if (segment.id().equals(segmentId)) {
            return;
        }
        segmentId = segment.id();
        varying.clear();
        Arrays.fill(fixed, 0);
        for (Digit digit : digits) {
            Classes classes = digit.classes();
            classes.soleClass(segment.frame(classes.domain().column()))
                    .ifPresentOrElse(
                            number -> fixed[digit.word()] += number * digit.stride(), () -> varying.add(digit));
        }
    }
}
