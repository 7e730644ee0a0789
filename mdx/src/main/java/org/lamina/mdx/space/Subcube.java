package org.lamina.mdx.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** What a statement's subselects and WHERE clause leave of the members on its axes. */
public final class Subcube {
    private final Space space;
    private final Existence existence;
    private final List<TupleList> selections = new ArrayList<>();
    private final List<TupleList> slicers = new ArrayList<>();
    private final Map<Tree, Integer> defaults = new HashMap<>();

    public Subcube(Space space, Existence existence) {
        this.space = space;
        this.existence = existence;
    }

    /** Keeps only the facts under these tuples. Measures and calculated members select nothing and hide nothing. */
    public void select(Tuples tuples) {
        defaults.clear();
        for (TupleList factor : tuples.factors()) {
            List<Tree> trees =
                    factor.trees().stream().filter(tree -> !tree.isMeasures()).toList();
            if (!trees.isEmpty()) {
                TupleList stored = Existence.storedTuples(factor.project(trees));
                if (stored.size() == 0 && factor.size() > 0) {
                    throw new LaminaException(
                            ErrorCode.INVALID_QUERY,
                            "A subselect of calculated members alone selects no facts. Put them in the WHERE clause.");
                }
                selections.add(stored);
            } else if (factor.size() == 0 && factor.arity() == 0) {
                space.trees().stream().skip(1).forEach(tree -> selections.add(TupleList.of(tree)));
            }
        }
    }

    /** From now on, axes show only the members that exist with these tuples in their own dimension. */
    public void slice(Tuples tuples) {
        if (!space.followsMondrian()) {
            tuples.factors().stream()
                    .filter(factor -> factor.trees().stream()
                            .anyMatch(tree -> space.dimensionOf(tree).size() > 1))
                    .forEach(slicers::add);
        }
    }

    /** Whether {@link #restrict} can change anything. */
    public boolean restricts() {
        return !selections.isEmpty() || !slicers.isEmpty();
    }

    /** Of plain stored members. A fact must lie under a tuple of each. */
    public List<TupleList> selections() {
        return Collections.unmodifiableList(selections);
    }

    /** The member that stands where a query names none. */
    public int defaultMember(Tree tree) {
        return selections.isEmpty() ? tree.defaultMember() : defaults.computeIfAbsent(tree, this::firstVisible);
    }

    /** For each selected hierarchy that has no All member to total the selection, the top members that do so together. */
    public List<TupleList> topsWithoutAll() {
        return space.trees().stream()
                .filter(tree -> selects(tree) && !tree.view().hasAll())
                .map(tree -> visible(TupleList.of(tree, tree.children(Tree.NULL))))
                .filter(tops -> tops.size() > 0)
                .map(this::withVisualTotals)
                .toList();
    }

    private int firstVisible(Tree tree) {
        int member = tree.defaultMember();
        if (member < 0 || !selects(tree)) {
            return member;
        }
        TupleList kept = visible(TupleList.of(tree, member));
        TupleList first = kept.size() > 0
                ? kept
                : visible(TupleList.of(tree, tree.levelOf(member).members()));
        return tree.visual(first.size() > 0 ? first.member(0, 0) : member);
    }

    /** The tuples that are left, each totalling only what is selected. */
    public TupleList restrict(TupleList tuples) {
        TupleList kept = visible(tuples);
        if (!space.followsMondrian()) {
            kept = existence.existing(
                    kept, Stream.concat(selections.stream(), slicers.stream()).toList());
        }
        return withVisualTotals(kept);
    }

    private TupleList withVisualTotals(TupleList tuples) {
        TupleList kept = tuples;
        for (int position = 0; position < kept.arity(); position++) {
            Tree tree = kept.trees().get(position);
            if (selects(tree)) {
                kept = kept.withColumn(
                        position,
                        Arrays.stream(kept.column(position)).map(tree::visual).toArray());
            }
        }
        return kept;
    }

    private boolean selects(Tree tree) {
        return selections.stream().anyMatch(selection -> selection.trees().contains(tree));
    }

    private TupleList visible(TupleList tuples) {
        TupleList kept = tuples;
        for (TupleList selection : selections) {
            List<Tree> shared =
                    tuples.trees().stream().filter(selection.trees()::contains).toList();
            if (!shared.isEmpty()) {
                TupleList stored = Existence.storedTuples(kept.project(shared));
                TupleList selected = Existence.related(stored, selection);
                int[][] members = kept.project(shared).plainColumns();
                kept = kept.filter(row -> selected.find(members, row) >= 0 || stored.find(members, row) < 0);
            }
        }
        return kept;
    }
}
