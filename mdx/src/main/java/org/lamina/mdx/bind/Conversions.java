package org.lamina.mdx.bind;

import static org.lamina.mdx.eval.Category.DATE;
import static org.lamina.mdx.eval.Category.DIMENSION;
import static org.lamina.mdx.eval.Category.HIERARCHY;
import static org.lamina.mdx.eval.Category.LEVEL;
import static org.lamina.mdx.eval.Category.LOGICAL;
import static org.lamina.mdx.eval.Category.MEMBER;
import static org.lamina.mdx.eval.Category.NULL;
import static org.lamina.mdx.eval.Category.NUMBER;
import static org.lamina.mdx.eval.Category.SET;
import static org.lamina.mdx.eval.Category.TEXT;
import static org.lamina.mdx.eval.Category.TUPLE;
import static org.lamina.mdx.eval.Category.VALUE;

import java.util.Arrays;
import java.util.List;
import org.lamina.mdx.eval.Category;
import org.lamina.mdx.eval.Evaluation;
import org.lamina.mdx.eval.Expr;
import org.lamina.mdx.eval.RefExpr;
import org.lamina.mdx.eval.SetExpr;
import org.lamina.mdx.eval.Shared;
import org.lamina.mdx.eval.TupleExpr;
import org.lamina.mdx.eval.Walk;
import org.lamina.mdx.space.Listings;
import org.lamina.mdx.space.Ref;
import org.lamina.mdx.space.Space;
import org.lamina.mdx.space.Tree;
import org.lamina.mdx.space.TupleList;
import org.lamina.mdx.space.Tuples;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.semantic.RowGroups;

/** What an expression stands for where another kind is needed: a member for its cell, a level for its members. */
public final class Conversions {
    static final int IMPOSSIBLE = 1_000_000;

    private final Evaluation evaluation;
    private final Space space;

    Conversions(Evaluation evaluation) {
        this.evaluation = evaluation;
        space = evaluation.space();
    }

    /** How far-fetched a conversion is. Of several ways to read a call, the cheapest holds. */
    static int cost(Expr from, Category to) {
        Category category = from.category();
        if (category == to) {
            return 0;
        }
        return switch (category) {
            case SET -> IMPOSSIBLE;
            case TUPLE -> to == MEMBER && from.trees().size() < 2 ? 2 : costFromTuple(to);
            case MEMBER -> to == LEVEL || to == HIERARCHY ? 8 : 1 + costFromTuple(to);
            case HIERARCHY, DIMENSION -> to == HIERARCHY ? 1 : 2 + (to == MEMBER ? 0 : 1 + costFromTuple(to));
            case LEVEL -> costFromLevel(from, to);
            case NULL -> to.isScalar() ? 1 : 2;
            default -> costFromScalar(category, to);
        };
    }

    private static int costFromTuple(Category to) {
        return switch (to) {
            case TUPLE -> 0;
            case NUMBER, VALUE -> 3;
            case SET, TEXT, LOGICAL, DATE -> 4;
            default -> IMPOSSIBLE;
        };
    }

    /** {@code [Gender].[Gender]} is a level here, but to Analysis Services a hierarchy, and so its current member. */
    private static int costFromLevel(Expr level, Category to) {
        if (to == SET || to == HIERARCHY) {
            return to == SET ? 2 : 3;
        }
        boolean couldBeHierarchy = level instanceof RefExpr ref
                && ref.constant().isPresent()
                && ref.tree()
                        .filter(tree -> !tree.isMeasures()
                                && tree.level(Ref.number(ref.constant().getAsLong()))
                                        .name()
                                        .equals(tree.view().name()))
                        .isPresent();
        return couldBeHierarchy && (to == MEMBER || to == TUPLE) ? 6 : IMPOSSIBLE;
    }

    private static int costFromScalar(Category from, Category to) {
        if (!to.isScalar()) {
            return IMPOSSIBLE;
        }
        if (from == Category.INTEGER) {
            return to == NUMBER ? 0 : costFromScalar(NUMBER, to);
        }
        if (from == VALUE || to == VALUE) {
            return 1;
        }
        boolean converts =
                (from == NUMBER && to != TEXT) || (from == LOGICAL && to == NUMBER) || (from == TEXT && to == DATE);
        return converts ? 2 : IMPOSSIBLE;
    }

    /** The conversion must be possible. A scalar stays as it is. */
    Expr convert(Expr from, Category to) {
        if (from.category() == to || (from.category().isScalar() && to.isScalar())) {
            return from;
        }
        if (from.category() == NULL) {
            return to == SET || to == TUPLE ? convert(RefExpr.nothing(MEMBER), to) : RefExpr.nothing(to);
        }
        if (from instanceof TupleExpr tuple) {
            if (to.isScalar()) {
                return evaluation.cells().at(tuple);
            }
            return to == SET
                    ? setOf(tuple)
                            .listing(tuple.parts().size() == 1 && tuple.reads().isEmpty())
                    : memberOf(tuple);
        }
        RefExpr ref = (RefExpr) from;
        if (to == HIERARCHY || to == DIMENSION) {
            return map(ref, to, (tree, number) -> ref.category() != MEMBER && number == Tree.NULL ? Tree.NULL : 0);
        }
        if (to == LEVEL) {
            return map(ref, to, (tree, member) -> tree.levelOf(member).depth());
        }
        if (ref.category() == LEVEL && to == SET) {
            return membersOf(ref);
        }
        return convert(ref.category() == MEMBER ? TupleExpr.of(List.of(ref)) : currentMember(ref), to);
    }

    /** Of the tree that a dimension, hierarchy, level or member belongs to. */
    public RefExpr currentMember(RefExpr of) {
        if (of.tree().isPresent()) {
            return RefExpr.currentMember(of.tree().get());
        }
        return new RefExpr(MEMBER, List.of(), evaluation.everySlot(), block -> {
            long[] refs = of.evaluate(block);
            Arrays.setAll(refs, row -> Ref.of(space.treeOf(refs[row]), block.get(Ref.tree(refs[row]), row)));
            return refs;
        });
    }

    private RefExpr map(RefExpr from, Category to, Call.Step step) {
        if (from.constant().isPresent()) {
            Tree tree = space.treeOf(from.constant().getAsLong());
            return RefExpr.constant(
                    to, tree, step.from(tree, Ref.number(from.constant().getAsLong())));
        }
        return new RefExpr(to, from.trees(), from.reads(), block -> {
            long[] refs = from.evaluate(block);
            Arrays.setAll(
                    refs,
                    row -> Ref.of(space.treeOf(refs[row]), step.from(space.treeOf(refs[row]), Ref.number(refs[row]))));
            return refs;
        });
    }

    private SetExpr membersOf(RefExpr level) {
        return new SetExpr(
                level.trees(),
                level.reads(),
                Shared.sets(
                        evaluation,
                        level.reads(),
                        block -> Arrays.stream(level.evaluate(block))
                                .mapToObj(ref -> Ref.isNull(ref)
                                        ? TupleList.EMPTY
                                        : Listings.members(
                                                space, space.treeOf(ref).level(Ref.number(ref))))
                                .toArray(Tuples[]::new)));
    }

    private SetExpr setOf(TupleExpr tuple) {
        return new SetExpr(tuple.trees(), tuple.reads(), block -> {
            RowGroups groups = block.groupBy(tuple.reads());
            long[][] columns = tuple.evaluate(block.select(groups.firstRows()));
            Tuples[] sets = new Tuples[groups.count()];
            Arrays.setAll(sets, row -> single(tuple, columns, row));
            return Walk.select(sets, groups.groupOfRow());
        });
    }

    private TupleList single(TupleExpr tuple, long[][] columns, int row) {
        if (TupleExpr.isNull(columns, row)) {
            return TupleList.empty(tuple.trees());
        }
        long[] members = TupleExpr.tuple(columns, row);
        int[][] numbers = new int[members.length][];
        Arrays.setAll(numbers, position -> new int[] {Ref.number(members[position])});
        return new TupleList(
                tuple.trees().isEmpty()
                        ? Arrays.stream(members).mapToObj(space::treeOf).toList()
                        : tuple.trees(),
                numbers,
                1);
    }

    private static RefExpr memberOf(TupleExpr tuple) {
        if (tuple.parts().size() == 1) {
            return tuple.parts().get(0);
        }
        return new RefExpr(MEMBER, tuple.trees(), tuple.reads(), block -> {
            long[][] columns = tuple.evaluate(block);
            if (columns.length > 1) {
                throw new LaminaException(
                        ErrorCode.BAD_VALUE, "A member is needed, but the tuple has several. Item(0) gives the first.");
            }
            return columns.length == 0 ? new long[0] : columns[0];
        });
    }
}
