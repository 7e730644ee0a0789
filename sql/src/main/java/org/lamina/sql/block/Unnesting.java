package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.function.Constructors;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;

/** UNNEST of arrays that are written out. Several arrays stand side by side, and the shorter end in NULLs. */
record Unnesting(Blocks blocks) {
    Block of(Uncollect unnest) {
        if (!(unnest.getInput() instanceof Project arrays
                && arrays.getInput() instanceof Values once
                && once.getTuples().size() == 1)) {
            throw Mistakes.unsupported("UNNEST of anything but ARRAY[...]");
        }
        List<Term> columns = Blocks.slots(0, unnest.getRowType());
        List<@Nullable Object[]> rows = new ArrayList<>();
        int column = 0;
        for (RexNode array : arrays.getProjects()) {
            List<RexNode> elements = Constructors.elements(array);
            int width = Constructors.flattened(elements.getFirst()).size();
            for (int row = 0; row < elements.size(); row++) {
                if (row == rows.size()) {
                    rows.add(new Object[columns.size()]);
                }
                List<Term> values = Blocks.like(
                        blocks.terms(List.of()).of(Constructors.flattened(elements.get(row))),
                        columns.subList(column, column + width));
                System.arraycopy(
                        Evaluators.row(values, List.of()).apply(new Object[0]), 0, rows.get(row), column, width);
            }
            column += width;
        }
        if (unnest.withOrdinality) {
            for (int row = 0; row < rows.size(); row++) {
                rows.get(row)[column] = row + 1L;
            }
        }
        return blocks.listed("UNNEST", unnest.getRowType(), rows);
    }
}
