package org.lamina.sql.block;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.core.RepeatUnion;
import org.apache.calcite.rel.core.Spool;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.term.Term;

/** WITH RECURSIVE. It runs at once, a round at a time, and each round reads the rows that the one before added. */
record Recursion(Blocks blocks, Execution execution) {
    Block of(RepeatUnion union) {
        Spool seed = (Spool) union.getSeedRel();
        RelOptTable table = requireNonNull(seed.getTable());
        List<Term> columns = Blocks.slots(0, seed.getRowType());
        Set<List<@Nullable Object>> seen = new HashSet<>();
        List<@Nullable Object[]> all = new ArrayList<>();
        Block next = blocks.of(seed.getInput());
        while (true) {
            List<@Nullable Object[]> added =
                    execution.keptRows(next.select(Blocks.like(next.outputs(), columns))).stream()
                            .filter(row -> union.all || seen.add(Arrays.asList(row)))
                            .toList();
            if (added.isEmpty()) {
                break;
            }
            all.addAll(added);
            next = blocks.reading(table, added).of(((Spool) union.getIterativeRel()).getInput());
        }
        Block result = blocks.listed(table.getQualifiedName().getLast(), seed.getRowType(), all);
        return result.select(Blocks.like(result.outputs(), Blocks.slots(0, union.getRowType())));
    }
}
