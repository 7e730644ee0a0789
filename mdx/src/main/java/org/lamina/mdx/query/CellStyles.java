package org.lamina.mdx.query;

import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.ScalarExpr;
import org.lamina.mdx.eval.Scalars;
import org.lamina.mdx.result.CellProperty;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;

/** A cell's format string, colours and font: each from the member with the highest solve order that has one. */
final class CellStyles {
    private static final String FORMAT_STRING = CellProperty.FORMAT_STRING.name();

    private final Evaluation evaluation;
    private final Space space;

    CellStyles(Evaluation evaluation) {
        this.evaluation = evaluation;
        space = evaluation.space();
    }

    ScalarExpr of(CellProperty property) {
        return new ScalarExpr(Category.VALUE, evaluation.everySlot(), block -> {
            List<Tree> deciding = space.trees().stream()
                    .filter(tree -> tree.isMeasures() || tree.calculated().length > 0)
                    .toList();
            Scalars values = new Scalars(block.size());
            for (int[] rows : block.varyingTuples(deciding).shapes().rowsByGroup()) {
                ScalarExpr value = expression(block.row(rows[0]), property.name());
                values.scatter(
                        rows, value.evaluate(value.isLiteral() ? block.repeat(rows.length) : block.select(rows)));
            }
            return values;
        });
    }

    private ScalarExpr expression(int[] members, String property) {
        ToIntFunction<Tree> solveOrder =
                tree -> tree.added(members[tree.index()]) instanceof Added.Calculated member ? member.solveOrder() : -1;
        boolean isFormat = property.equals(FORMAT_STRING);
        return space.trees().stream()
                .filter(tree -> members[tree.index()] < Tree.NULL)
                .sorted(Comparator.comparingInt(solveOrder).reversed())
                .flatMap(tree -> (isFormat && tree.isMeasures()
                                ? inferredFormat(Ref.of(tree, members[tree.index()]), new LongOpenHashSet())
                                : own(tree, members[tree.index()], property))
                        .stream())
                .findFirst()
                .orElse(ScalarExpr.literal(isFormat ? (space.followsMondrian() ? "Standard" : "") : null));
    }

    private Optional<ScalarExpr> own(Tree tree, int member, String property) {
        return tree.isCalculated(member)
                ? Optional.ofNullable(
                        evaluation.formula(tree, member).bound().properties().get(property))
                : Optional.empty();
    }

    /** A calculated measure without a format takes that of the first member in its formula that has one. */
    private Optional<ScalarExpr> inferredFormat(long ref, LongSet visited) {
        Tree tree = space.treeOf(ref);
        int member = Ref.number(ref);
        if (!tree.isCalculated(member)) {
            return tree.storedMeasure(member)
                    .map(measure -> ScalarExpr.literal(measure.format().orElse("")));
        }
        Optional<ScalarExpr> format = own(tree, member, FORMAT_STRING);
        LongIterator mentioned =
                evaluation.formula(tree, member).bound().mentioned().iterator();
        boolean isNew = visited.add(ref);
        while (isNew && format.isEmpty() && mentioned.hasNext()) {
            format = inferredFormat(mentioned.nextLong(), visited);
        }
        return format;
    }
}
