package org.lamina.sql.dialect;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Leaves the cast of a constant to be computed like any other, where Calcite would fold it by rules of its own. */
public final class UnfoldingRexBuilder extends RexBuilder {
    public UnfoldingRexBuilder() {
        super(SqlTypes.FACTORY);
    }

    @Override
    public RexNode makeCast(
            SqlParserPos position,
            RelDataType type,
            RexNode value,
            boolean matchNullability,
            boolean safe,
            RexLiteral format) {
        if (value instanceof RexLiteral literal
                && !literal.isNull()
                && format.isNull()
                && SqlTypes.find(type) != null
                && SqlTypes.find(value.getType()) != null) {
            return type.equals(value.getType()) ? value : makeAbstractCast(position, type, value, safe);
        }
        return super.makeCast(position, type, value, matchNullability, safe, format);
    }
}
