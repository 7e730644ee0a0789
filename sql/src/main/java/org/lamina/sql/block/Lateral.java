package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexFieldAccess;
import org.jspecify.annotations.Nullable;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** A LATERAL join. It runs at once, and its right side once for each distinct value that it reads of the left. */
record Lateral(Blocks blocks, Execution execution) {
    Block of(Correlate join) {
        if (join.getJoinType() != JoinRelType.INNER && join.getJoinType() != JoinRelType.LEFT) {
            throw Mistakes.unsupported("a " + join.getJoinType() + " join with LATERAL");
        }
        Block left = blocks.of(join.getLeft());
        List<RexFieldAccess> fields = OuterFields.of(join.getRight()).stream()
                .filter(field -> OuterFields.variable(field).id.equals(join.getCorrelationId()))
                .toList();
        // Calcite's variable may have more fields than the left side, after those of the left side.
        for (RexFieldAccess field : fields) {
            int position = field.getField().getIndex();
            List<String> names = join.getLeft().getRowType().getFieldNames();
            if (position >= names.size()
                    || !names.get(position).startsWith(field.getField().getName())
                    || !Terms.isAlike(left.outputs().get(position).type(), RexTerms.typeOf(field.getType()))) {
                throw Mistakes.unsupported("a LATERAL that reads '"
                        + field.getField().getName() + "' from this place; move what is left of it into a WITH");
            }
        }
        List<Term> columns = Blocks.slots(0, join.getRowType());
        int width = left.outputs().size();
        List<@Nullable Object[]> none = new ArrayList<>();
        if (join.getJoinType() == JoinRelType.LEFT) {
            none.add(new Object[columns.size() - width]);
        }
        Map<List<Term>, List<@Nullable Object[]>> known = new HashMap<>();
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (@Nullable Object[] row : execution.keptRows(left)) {
            List<Term> outer = new ArrayList<>(left.outputs());
            for (RexFieldAccess field : fields) {
                int position = field.getField().getIndex();
                outer.set(
                        position,
                        new Term.Constant(row[position], outer.get(position).type()));
            }
            List<@Nullable Object[]> found = known.computeIfAbsent(outer, _ -> {
                Block right = blocks.within(join.getCorrelationId(), outer).of(join.getRight());
                return execution.keptRows(
                        right.select(Blocks.like(right.outputs(), columns.subList(width, columns.size()))));
            });
            for (@Nullable Object[] right : found.isEmpty() ? none : found) {
                @Nullable Object[] both = Arrays.copyOf(row, columns.size());
                System.arraycopy(right, 0, both, width, right.length);
                execution.keep(both);
                rows.add(both);
            }
        }
        return blocks.listed("LATERAL", join.getRowType(), rows);
    }
}
