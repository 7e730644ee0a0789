package org.lamina.sql.block;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.lamina.sql.function.RexTerms;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** Finds what a subquery reads from the queries around it. */
final class OuterFields extends RexShuttle {
    private final List<RexFieldAccess> found = new ArrayList<>();

    private OuterFields() {}

    static List<RexFieldAccess> of(RelNode node) {
        OuterFields fields = new OuterFields();
        node.accept(fields);
        node.getInputs().forEach(input -> fields.found.addAll(of(input)));
        fields.found.removeIf(field -> node.getVariablesSet().contains(variable(field).id));
        return fields.found;
    }

    static List<RexFieldAccess> of(RexNode expression) {
        OuterFields fields = new OuterFields();
        expression.accept(fields);
        return fields.found;
    }

    static RexCorrelVariable variable(RexFieldAccess field) {
        return (RexCorrelVariable) field.getReferenceExpr();
    }

    /** Refuses a subquery that Calcite has tied to another row than the one that it is computed for. */
    static void checkFits(RexFieldAccess field, List<Term> row) {
        if (variable(field).getType().getFieldCount() != row.size()
                || !Terms.isAlike(row.get(field.getField().getIndex()).type(), RexTerms.typeOf(field.getType()))) {
            throw Mistakes.unsupported("a subquery that reads '"
                    + field.getField().getName() + "' from this place; move the outer query into a WITH");
        }
    }

    @Override
    public RexNode visitFieldAccess(RexFieldAccess access) {
        if (access.getReferenceExpr() instanceof RexCorrelVariable) {
            found.add(access);
        }
        return access;
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery subquery) {
        found.addAll(of(subquery.rel));
        return super.visitSubQuery(subquery);
    }
}
