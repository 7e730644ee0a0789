package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Operator;
import org.lamina.model.table.Table;
import org.lamina.model.table.Tables;
import org.lamina.sql.term.Conditions;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/**
 * Folds joins along references. The rows that a reference leads to are unique, so such a join adds no row: the joined
 * table's columns become paths from the referring table, and an inner join becomes the condition that the reference matches.
 */
public final class Stars {
    private final Tables tables;

    public Stars(Tables tables) {
        this.tables = tables;
    }

    /** The block without the inner joins that follow references. */
    public Block fold(Block unfolded) {
        Block block = withoutNeedlessOuterJoins(unfolded);
        for (int next = 0; next < block.conditions().size() && block.parts().size() > 1; next++) {
            Optional<Link> link = link(block.conditions().get(next), block, block);
            if (link.isPresent()) {
                List<Term> conditions = new ArrayList<>(block.conditions());
                conditions.set(next, link.get().matched());
                List<Block.Part> parts = new ArrayList<>(block.parts());
                parts.removeIf(part -> part.id() == link.get().target());
                block = new Block(parts, conditions, block.outputs()).replace(link.get()::follow);
                next = -1;
            }
        }
        return block;
    }

    /** The left join as columns of the left block, if the right one is a table that it refers to. */
    Optional<Block> foldLeft(Block left, Block right, List<Term> on) {
        if (right.parts().size() > 1) {
            return Optional.empty();
        }
        for (Term condition : on) {
            Optional<Link> link = link(condition, left, right);
            if (link.isPresent()) {
                List<Term> further = Block.concat(right.conditions(), on);
                further.remove(condition);
                Term found = Conditions.all(Block.concat(List.of(link.get().matched()), further));
                List<Term> outputs = new ArrayList<>(left.outputs());
                for (Term output : right.outputs()) {
                    boolean nullAnyway = further.isEmpty()
                            && output instanceof Term.Read read
                            && read.input() instanceof Expression.ColumnValue;
                    outputs.add((nullAnyway ? output : Terms.when(found, output)).replace(link.get()::follow));
                }
                return Optional.of(left.select(outputs));
            }
        }
        return Optional.empty();
    }

    /** A left join is an inner one where a condition rejects the rows that it would add. */
    private static Block withoutNeedlessOuterJoins(Block block) {
        for (Block.Part part : block.parts()) {
            if (part.isOptional()
                    && block.conditions().stream().anyMatch(each -> Terms.isNullWithout(each, part.id()))) {
                List<Block.Part> parts = new ArrayList<>(block.parts());
                parts.set(parts.indexOf(part), Block.Part.inner(part.source()));
                return withoutNeedlessOuterJoins(
                        new Block(parts, Block.concat(part.on().orElseThrow(), block.conditions()), block.outputs()));
            }
        }
        return block;
    }

    private Optional<Link> link(Term condition, Block referring, Block referred) {
        List<Term> nullSafe = Conditions.nullSafeSides(condition);
        List<Term> sides = nullSafe.isEmpty() ? Terms.operandsOf(Operator.EQUAL, condition) : nullSafe;
        if (sides.isEmpty()
                || !(Conditions.uncast(sides.get(0)) instanceof Term.Read first
                        && Conditions.uncast(sides.get(1)) instanceof Term.Read second)) {
            return Optional.empty();
        }
        // A key is never NULL, so a join that would let NULL meet NULL is a plain one.
        Predicate<Term.Read> canBeTarget = read -> nullSafe.isEmpty()
                || partOf(read, referred)
                        .filter(part ->
                                tableOf(part).key().contains(read.input().path().first()))
                        .isPresent();
        return link(first, referring, second, referred)
                .filter(_ -> canBeTarget.test(second))
                .or(() -> link(second, referring, first, referred).filter(_ -> canBeTarget.test(first)));
    }

    private Optional<Link> link(Term.Read from, Block referring, Term.Read to, Block referred) {
        Optional<Block.Part> root = partOf(from, referring);
        Optional<Block.Part> target = partOf(to, referred).filter(part -> !part.isOptional());
        if (from.source() == to.source()
                || root.isEmpty()
                || target.isEmpty()
                || !to.input().path().isOwnColumn()) {
            return Optional.empty();
        }
        List<String> path = from.input().path().names();
        return tables.follow(tableOf(root.get()), path.subList(0, path.size() - 1))
                .reference(from.input().path().last())
                .filter(reference -> reference
                                .table()
                                .equals(tableOf(target.get()).name())
                        && reference.targetColumn().equals(to.input().path().first()))
                .map(reference -> new Link(from, to.source()));
    }

    private static Optional<Block.Part> partOf(Term.Read read, Block block) {
        return read.input() instanceof Expression.Matched
                ? Optional.empty()
                : block.parts().stream()
                        .filter(part -> part.id() == read.source())
                        .findFirst();
    }

    private static Table tableOf(Block.Part part) {
        return ((Source.Stored) part.source()).table();
    }

    /** A reference, and the source that stands for the table that it leads to. */
    private record Link(Term.Read reference, int target) {
        Term matched() {
            return new Term.Read(
                    reference.source(), new Expression.Matched(reference.input().path()));
        }

        Term follow(Term.Field field) {
            return field instanceof Term.Read read && read.source() == target
                    ? new Term.Read(reference.source(), (Expression.Input)
                            read.input().through(reference.input().path().names()))
                    : field;
        }
    }
}
