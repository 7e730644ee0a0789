package org.lamina.mdx.eval;

import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Existence;
import org.lamina.mdx.space.MemberNames;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Aggregator;
import org.lamina.semantic.RowGroups;

/**
 * Aggregates a cell over a set. The engine does that by a filter where it can, which is right for every kind of
 * measure. Sums, counts, minima and maxima can also be put together from the cells of the set's tuples.
 */
public final class Rollup {
    /** With more different sets in a block, one query for all their tuples is cheaper than a filter for each. */
    private static final int MAX_FILTERS = 2;

    private final Evaluation evaluation;
    private final Space space;

    Rollup(Evaluation evaluation) {
        this.evaluation = evaluation;
        space = evaluation.space();
    }

    /** Each row's cell over its set. A tuple that repeats, or lies under another, adds to a sum again. */
    public Scalars aggregate(Block block, Tuples[] sets) {
        Scalars values = new Scalars(block.size());
        for (int[] rows : new RowGroups(new int[][] {block.column(0)}, block.size()).rowsByGroup()) {
            values.scatter(rows, aggregateMeasure(block.select(rows), Walk.select(sets, rows)));
        }
        return values;
    }

    /** An expression over each row's set, put together as the row's measure would be. */
    public Scalars combine(Block block, Tuples[] sets, ScalarExpr value) {
        Scalars totals = new Scalars(block.size());
        new Walk(evaluation).eachPresent(block, sets, value, (row, tuples, values, start) -> {
            Aggregator aggregator = aggregator(block.get(0, row));
            for (int part = start; part < start + tuples.size(); part++) {
                if (aggregator != Aggregator.MIN && aggregator != Aggregator.MAX) {
                    totals.add(row, values, part, false);
                } else if (!values.isEmpty(part)
                        && (totals.isEmpty(row)
                                || (ValueOrder.compare(values, part, totals, row) < 0)
                                        == (aggregator == Aggregator.MIN))) {
                    totals.copy(row, values, part);
                }
            }
        });
        return totals;
    }

    /** The cells of a block of one shape without calculated members, unless filters give them. */
    Optional<Scalars> fromParts(Block block) {
        int[] members = block.row(0);
        for (Added.Compound compound : Compounds.in(space, members)) {
            TupleList tuples = compound.tuples();
            if (tuples.size() == 0) {
                return Optional.of(new Scalars(block.size()));
            }
            boolean stored = Compounds.areStored(tuples);
            boolean addsUp = addsUp(members[0], tuples.trees());
            // An axis may have hundreds of visual totals, whose parts one query fetches.
            Tree first = tuples.trees().get(0);
            boolean isPlainTotal =
                    first.added(members[first.index()]) instanceof Added.VisualTotal && totalCovers(members[0], first);
            if (addsUp && (isPlainTotal || (compound.repeats() && (!stored || mayOverlap(tuples))))) {
                return Optional.of(sumOfParts(block, SetExpr.repeat(tuples, block.size())));
            }
            if (!stored) {
                return Optional.of(withAddedMembers(block, tuples, addsUp));
            }
        }
        return Optional.empty();
    }

    private Scalars aggregateMeasure(Block block, Tuples[] sets) {
        RowGroups groups = RowGroups.byIdentity(sets);
        List<Tree> trees = Arrays.stream(sets)
                .flatMap(set -> set.trees().stream())
                .distinct()
                .toList();
        if (addsUp(block.get(0, 0), trees) && (groups.count() > MAX_FILTERS || hasCalculated(block))) {
            return sumOfParts(block, sets);
        }
        Scalars values = new Scalars(block.size());
        for (int[] rows : groups.rowsByGroup()) {
            Tuples set = sets[rows[0]];
            if (set.count() > 0) {
                values.scatter(rows, evaluation.cells().read(Compounds.place(block.select(rows), set, true)));
            }
        }
        return values;
    }

    private Scalars sumOfParts(Block block, Tuples[] sets) {
        return combine(block, sets, evaluation.cells().current());
    }

    /** Counts each fact once, as far as the members' formulas can be seen through. */
    private Scalars withAddedMembers(Block block, TupleList tuples, boolean addsUp) {
        for (int position = 0; position < tuples.arity(); position++) {
            Tree tree = tuples.trees().get(position);
            for (int member : tuples.column(position)) {
                Optional<Tuples[]> parts = partsOf(block, tree, member);
                if (parts.isPresent()) {
                    return substitute(block, tuples, position, member, parts.get());
                }
            }
        }
        if (!addsUp && !tuples.trees().contains(space.measures())) {
            throw new LaminaException(
                    ErrorCode.BAD_VALUE,
                    MemberNames.uniqueName(space.measures(), block.get(0, 0))
                            + " does not add up, so it cannot be aggregated over a set that has a calculated member"
                            + " other than an Aggregate.");
        }
        TupleList stored = Existence.storedTuples(tuples);
        int[][] plain = tuples.plainColumns();
        TupleList others = tuples.filter(row -> stored.find(plain, row) < 0);
        Block filtered = Compounds.place(block.range(0, 1), stored, false);
        int[][] asOne = tuples.trees().stream()
                .map(tree -> filtered.column(tree.index()))
                .toArray(int[][]::new);
        TupleList parts =
                TupleList.concat(List.of(others, new TupleList(tuples.trees(), asOne, Math.min(1, stored.size()))));
        return sumOfParts(block, SetExpr.repeat(parts, block.size()));
    }

    /** The members of its own tree that an added member aggregates, for each row. */
    private Optional<Tuples[]> partsOf(Block block, Tree tree, int member) {
        Added.Compound compound = tree.compound(member);
        if (compound != null) {
            return Optional.of(SetExpr.repeat(compound.tuples().project(List.of(tree)), block.size()));
        }
        if (!tree.isCalculated(member)) {
            return Optional.empty();
        }
        return evaluation
                .formula(tree, member)
                .bound()
                .aggregated()
                .filter(set -> set.trees().equals(List.of(tree)))
                .map(set -> set.evaluate(
                        block.with(tree.index(), evaluation.subcube().defaultMember(tree))))
                .filter(sets -> Arrays.stream(sets)
                        .noneMatch(set ->
                                set.count() > 0 && Ints.contains(set.list().column(0), member)));
    }

    private Scalars substitute(Block block, TupleList tuples, int position, int member, Tuples[] parts) {
        Scalars values = new Scalars(block.size());
        for (int[] rows : RowGroups.byIdentity(parts).rowsByGroup()) {
            TupleList replacement = parts[rows[0]].list();
            IntList sources = new IntArrayList();
            IntList members = new IntArrayList();
            for (int row = 0; row < tuples.size(); row++) {
                boolean replaced = tuples.member(position, row) == member;
                for (int part = 0; part < (replaced ? replacement.size() : 1); part++) {
                    sources.add(row);
                    members.add(replaced ? replacement.member(0, part) : tuples.member(position, row));
                }
            }
            TupleList expanded = tuples.select(sources.toIntArray()).withColumn(position, members.toIntArray());
            values.scatter(rows, evaluation.cells().read(Compounds.place(block.select(rows), expanded, false)));
        }
        return values;
    }

    private boolean hasCalculated(Block block) {
        return space.trees().stream()
                .filter(tree -> tree.calculated().length > 0)
                .anyMatch(tree -> Arrays.stream(block.column(tree.index())).anyMatch(tree::isCalculated));
    }

    /** Whether the measure over members of these trees follows from its value at each. */
    private boolean addsUp(int measure, List<Tree> trees) {
        return space.measures().added(measure) instanceof Added.Stored stored
                && (stored.marksFacts()
                        || trees.stream()
                                .allMatch(tree ->
                                        tree.isMeasures() || space.cube().addsUp(stored.measure(), tree.view())));
    }

    private boolean totalCovers(int measure, Tree tree) {
        return space.measures().added(measure) instanceof Added.Stored stored
                && (tree.isMeasures() || space.cube().totalCovers(stored.measure(), tree.view()));
    }

    private Aggregator aggregator(int measure) {
        return space.measures().added(measure) instanceof Added.Stored stored && !stored.marksFacts()
                ? stored.measure().aggregation().aggregator()
                : Aggregator.SUM;
    }

    private static boolean mayOverlap(TupleList tuples) {
        return tuples.distinct().size() < tuples.size()
                || IntStream.range(0, tuples.arity())
                        .anyMatch(position -> Arrays.stream(tuples.column(position))
                                        .map(tuples.trees().get(position)::depth)
                                        .distinct()
                                        .count()
                                > 1);
    }
}
