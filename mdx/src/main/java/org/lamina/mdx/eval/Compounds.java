package org.lamina.mdx.eval;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lamina.mdx.space.Added;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;

/** Puts sets into a context as {@link Added.Compound} members, and reads them out again. */
public final class Compounds {
    private Compounds() {}

    /** The block with the whole set standing in every row. */
    public static Block place(Block block, Tuples set, boolean repeats) {
        Block placed = block;
        for (TupleList factor : set.factors()) {
            TupleList tuples = repeats ? factor : factor.distinct();
            List<Tree> several = new ArrayList<>();
            for (int position = 0; position < tuples.arity(); position++) {
                Tree tree = tuples.trees().get(position);
                int[] members = tuples.column(position);
                boolean isLastLeft =
                        repeats && members.length > 1 && several.isEmpty() && position == tuples.arity() - 1;
                if (members.length > 0
                        && !isLastLeft
                        && Arrays.stream(members).allMatch(member -> member == members[0])) {
                    placed = placed.with(tree.index(), members[0]);
                } else {
                    several.add(tree);
                }
            }
            Added.Compound compound = new Added.Compound(tuples.project(several), repeats);
            for (Tree tree : several) {
                placed = placed.with(tree.index(), tree.add(compound));
            }
        }
        return placed;
    }

    /** The compounds among one member of each tree, each cut down to the trees in which it still stands. */
    public static List<Added.Compound> in(Space space, int[] members) {
        Map<Added.Compound, List<Tree>> standing = new LinkedHashMap<>();
        for (Tree tree : space.trees()) {
            Added.Compound compound = tree.compound(members[tree.index()]);
            if (compound != null) {
                standing.computeIfAbsent(compound, _ -> new ArrayList<>()).add(tree);
            }
        }
        List<Added.Compound> compounds = new ArrayList<>();
        standing.forEach((compound, trees) -> compounds.add(
                trees.size() == compound.tuples().arity()
                        ? compound
                        : new Added.Compound(compound.tuples().project(trees).distinct(), compound.repeats())));
        return compounds;
    }

    /** Whether the engine can filter by these tuples. */
    public static boolean areStored(TupleList tuples) {
        return IntStream.range(0, tuples.arity())
                .allMatch(position -> Arrays.stream(tuples.column(position)).allMatch(member -> member >= 0));
    }
}
