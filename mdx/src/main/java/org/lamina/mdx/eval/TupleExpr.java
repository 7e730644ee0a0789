package org.lamina.mdx.eval;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Tree;

/**
 * Gives a tuple for each row, as a column of {@link Ref}s for each position. A tuple with a null member is null.
 *
 * @param parts the expression of each member, if the tuple is written as a list of them; else none
 */
public record TupleExpr(List<Tree> trees, BitSet reads, Function<Block, long[][]> body, List<RefExpr> parts)
        implements Expr {
    public static TupleExpr of(List<RefExpr> members) {
        BitSet reads = new BitSet();
        members.forEach(member -> reads.or(member.reads()));
        boolean known = members.stream().allMatch(member -> member.tree().isPresent());
        return new TupleExpr(
                known ? members.stream().map(member -> member.trees().get(0)).toList() : List.of(),
                reads,
                block -> members.stream().map(member -> member.evaluate(block)).toArray(long[][]::new),
                members);
    }

    /** Turns a tuple for each row into columns. */
    public static long[][] columns(long[][] tuples) {
        int arity = Arrays.stream(tuples).mapToInt(tuple -> tuple.length).max().orElse(0);
        long[][] columns = new long[arity][tuples.length];
        for (int position = 0; position < arity; position++) {
            for (int row = 0; row < tuples.length; row++) {
                columns[position][row] = position < tuples[row].length ? tuples[row][position] : Ref.ABSENT;
            }
        }
        return columns;
    }

    /** The members of one row. */
    public static long[] tuple(long[][] columns, int row) {
        long[] tuple = new long[columns.length];
        int arity = 0;
        for (long[] column : columns) {
            if (column[row] != Ref.ABSENT) {
                tuple[arity++] = column[row];
            }
        }
        return arity == tuple.length ? tuple : Arrays.copyOf(tuple, arity);
    }

    public static boolean isNull(long[][] columns, int row) {
        for (long[] column : columns) {
            if (Ref.isNull(column[row])) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Category category() {
        return Category.TUPLE;
    }

    public long[][] evaluate(Block block) {
        return body.apply(block);
    }

    /** The block with each row moved to its tuple. */
    public Block move(Block block) {
        if (parts.isEmpty()) {
            return move(block, evaluate(block));
        }
        Block moved = block;
        for (RefExpr part : parts) {
            if (part.constant().isPresent()) {
                moved = moved.with(
                        Ref.tree(part.constant().getAsLong()),
                        Ref.number(part.constant().getAsLong()));
            } else if (!part.isCurrentMember()) {
                moved = move(moved, new long[][] {part.evaluate(block)});
            }
        }
        return moved;
    }

    public static Block move(Block block, long[][] tuples) {
        int[] @Nullable [] columns = new int[block.width()][];
        for (long[] members : tuples) {
            for (int row = 0; row < members.length; row++) {
                if (members[row] != Ref.ABSENT) {
                    int tree = Ref.tree(members[row]);
                    int[] column = columns[tree];
                    if (column == null) {
                        column = block.column(tree).clone();
                        columns[tree] = column;
                    }
                    column[row] = Ref.number(members[row]);
                }
            }
        }
        Block moved = block;
        for (int tree = 0; tree < columns.length; tree++) {
            int[] column = columns[tree];
            moved = column == null ? moved : moved.with(tree, column);
        }
        return moved;
    }
}
