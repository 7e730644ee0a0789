package org.lamina.mdx.space;

/**
 * Packs a tree's index and a number in it into one long: a member, the depth of a level, or 0 for the hierarchy itself
 * and for its dimension.
 */
public final class Ref {
    /** Fills the place of a member in a tuple that is shorter than its neighbours. */
    public static final long ABSENT = -1L << Integer.SIZE;

    /** The null member, where no hierarchy is known. */
    public static final long NULL = of(0, Tree.NULL);

    private Ref() {}

    public static long of(Tree tree, int number) {
        return of(tree.index(), number);
    }

    private static long of(int tree, int number) {
        return (long) tree << Integer.SIZE | Integer.toUnsignedLong(number);
    }

    public static int tree(long ref) {
        return (int) (ref >> Integer.SIZE);
    }

    public static int number(long ref) {
        return (int) ref;
    }

    public static boolean isNull(long ref) {
        return number(ref) == Tree.NULL;
    }
}
