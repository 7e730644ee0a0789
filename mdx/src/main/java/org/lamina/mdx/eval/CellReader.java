package org.lamina.mdx.eval;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.semantic.RowGroups;

/** Gives the cube's cells: by the formula of the calculated member that is solved last, or else from the facts. */
public final class CellReader {
    private final Evaluation evaluation;
    private final Space space;
    private final Rollup rollup;

    CellReader(Evaluation evaluation) {
        this.evaluation = evaluation;
        space = evaluation.space();
        rollup = new Rollup(evaluation);
    }

    public Rollup rollup() {
        return rollup;
    }

    /** The cell at which the context stands. */
    public ScalarExpr current() {
        return new ScalarExpr(Category.VALUE, evaluation.everySlot(), this::read)
                .withSparsity(Sparsity.present(Probe::cell));
    }

    /** The cell at a tuple, with the context's members where that has none. */
    public ScalarExpr at(TupleExpr tuple) {
        return moved(tuple, current());
    }

    /** An expression evaluated with the context moved to a tuple. */
    public ScalarExpr moved(TupleExpr tuple, ScalarExpr value) {
        BitSet reads = (BitSet) value.reads().clone();
        tuple.trees().forEach(tree -> reads.clear(tree.index()));
        reads.or(tuple.reads());
        return new ScalarExpr(value.category(), reads, block -> value.evaluate(tuple.move(block)))
                .withSparsity((probe, outcome) -> probe.move(tuple)
                        .map(there -> value.sparsity().where(there, outcome))
                        .orElse(Support.EVERYWHERE));
    }

    public Scalars read(Block block) {
        evaluation.checkCancelled();
        RowGroups shapes = block.varyingTuples(space.trees()).shapes();
        Set<Added.Stored> measures = new LinkedHashSet<>();
        for (int shape = 0; shape < shapes.count(); shape++) {
            if (space.measures().added(block.get(0, shapes.firstRow(shape))) instanceof Added.Stored measure) {
                measures.add(measure);
            }
        }
        if (shapes.count() == 1) {
            return readAlike(block, measures);
        }
        Scalars values = new Scalars(block.size());
        for (int[] rows : shapes.rowsByGroup()) {
            values.scatter(rows, readAlike(block.select(rows), measures));
        }
        return values;
    }

    /** All rows have the same shape. The measures are all that the block which they come from asks for. */
    private Scalars readAlike(Block block, Set<Added.Stored> measures) {
        int[] members = block.row(0);
        if (space.trees().stream().anyMatch(tree -> members[tree.index()] == Tree.NULL)) {
            return new Scalars(block.size());
        }
        Tree calculated = space.outermostCalculated(members);
        if (calculated != null) {
            return evaluation
                    .formula(calculated, members[calculated.index()])
                    .evaluate(
                            block.with(calculated.index(), evaluation.subcube().defaultMember(calculated)));
        }
        return rollup.fromParts(block).orElseGet(() -> evaluation.facts().read(block, measures));
    }
}
