package org.lamina.semantic.cell;

import java.util.List;
import java.util.stream.IntStream;
import org.lamina.engine.expression.KeyTable;
import org.lamina.engine.query.MemoryBudget;

/** Numbers distinct tuples of nodes or members from 0. For one thread. */
final class TupleIndex {
    private final KeyTable table;
    private final long[][] words;

    TupleIndex(int width, MemoryBudget budget) {
        table = new KeyTable(width, budget);
        words = new long[width][1];
    }

    int size() {
        return table.size();
    }

    int add(int[] tuple) {
        for (int place = 0; place < words.length; place++) {
            words[place][0] = tuple[place];
        }
        return table.add(words, 0);
    }

    /** The tuple that some columns have in a row. */
    int add(List<int[]> columns, int row) {
        for (int place = 0; place < words.length; place++) {
            words[place][0] = columns.get(place)[row];
        }
        return table.add(words, 0);
    }

    List<int[]> columns() {
        return IntStream.range(0, words.length)
                .mapToObj(place -> IntStream.range(0, size())
                        .map(number -> (int) table.word(number, place))
                        .toArray())
                .toList();
    }
}
