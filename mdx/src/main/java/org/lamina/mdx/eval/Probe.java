package org.lamina.mdx.eval;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.model.cube.Measure;

/**
 * A context in which an expression's {@link Sparsity} is asked. Two are equal when they stand at the same members.
 * Trees that are being searched hold any one member of the shape in question.
 */
public final class Probe {
    /** Formulas can name each other in ways that multiply, and past this many a search gives up on them. */
    private static final int MAX_FORMULAS = 2000;

    private static final int BREADTH_OF_FREE_TREE = 1000;

    private final Evaluation evaluation;

    /** {@link Tree#NULL} for a tree that is free: it may stand at any stored member. */
    private final int[] members;

    private final BitSet searched;
    private final Trail trail;

    /** The formulas that all probes from one start have entered. */
    private static final class Trail {
        private final Set<Formula> open = new HashSet<>();
        private int entered;
    }

    Probe(Evaluation evaluation, int[] members, BitSet searched) {
        this(evaluation, members, searched, new Trail());
    }

    private Probe(Evaluation evaluation, int[] members, BitSet searched, Trail trail) {
        this.evaluation = evaluation;
        this.members = members;
        this.searched = searched;
        this.trail = trail;
    }

    public Support present(ScalarExpr value) {
        return value.sparsity().where(this, Sparsity.Outcome.PRESENT);
    }

    /** Where an expression may be present at some tuple of a set. */
    public Support presentOver(SetExpr set, ScalarExpr value) {
        Optional<Probe> inner = set.trees().isEmpty() ? Optional.empty() : Optional.of(this);
        for (Tree tree : set.trees()) {
            inner = inner.flatMap(probe -> probe.free(tree));
        }
        return inner.map(probe -> probe.present(value)).orElse(Support.EVERYWHERE);
    }

    /** Empty if nothing can be said of where the tuple lies. */
    Optional<Probe> move(TupleExpr tuple) {
        Optional<Probe> moved = tuple.trees().isEmpty() ? Optional.empty() : Optional.of(this);
        for (int position = 0; position < tuple.trees().size(); position++) {
            Tree tree = tuple.trees().get(position);
            RefExpr part = tuple.parts().isEmpty() ? null : tuple.parts().get(position);
            if (part != null && part.constant().isPresent()) {
                moved = moved.map(
                        probe -> probe.with(tree, Ref.number(part.constant().getAsLong())));
            } else if (part == null || !part.isCurrentMember()) {
                moved = moved.flatMap(probe -> probe.free(tree));
            }
        }
        return moved;
    }

    /** Where the cell at this probe may be present. */
    Support cell() {
        Space space = evaluation.space();
        Tree calculated = space.outermostCalculated(members);
        if (calculated == null) {
            boolean stored = space.measures()
                            .storedMeasure(members[0])
                            .filter(this::hasTotals)
                            .isPresent()
                    && Compounds.in(space, members).stream()
                            .allMatch(compound -> Compounds.areStored(compound.tuples()));
            return stored ? new Support(false, Set.of(this)) : Support.EVERYWHERE;
        }
        Formula formula = evaluation.formula(calculated, members[calculated.index()]);
        if (++trail.entered > MAX_FORMULAS || !trail.open.add(formula)) {
            return Support.EVERYWHERE;
        }
        Support support = with(calculated, evaluation.subcube().defaultMember(calculated))
                .present(formula.bound().value());
        trail.open.remove(formula);
        return support;
    }

    int[] members() {
        return members;
    }

    boolean isSearched(Tree tree) {
        return searched.get(tree.index());
    }

    /** Grows with the share of the cube that the probe may find. */
    double breadth() {
        return Math.pow(BREADTH_OF_FREE_TREE, -searched.cardinality());
    }

    /** Whether the facts of any member of a free tree show in its total. */
    private boolean hasTotals(Measure.Stored measure) {
        Space space = evaluation.space();
        return space.trees().stream()
                .allMatch(tree ->
                        members[tree.index()] != Tree.NULL || space.cube().totalCovers(measure, tree.view()));
    }

    /** A member that is not known could be a calculated one, whose cells need no facts. */
    private Optional<Probe> free(Tree tree) {
        return tree.isMeasures() || tree.calculated().length > 0
                ? Optional.empty()
                : Optional.of(with(tree, Tree.NULL));
    }

    private Probe with(Tree tree, int member) {
        int[] moved = members.clone();
        moved[tree.index()] = member;
        BitSet stillSearched = (BitSet) searched.clone();
        stillSearched.clear(tree.index());
        return new Probe(evaluation, moved, stillSearched, trail);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Probe probe && Arrays.equals(members, probe.members) && searched.equals(probe.searched);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(members);
    }
}
