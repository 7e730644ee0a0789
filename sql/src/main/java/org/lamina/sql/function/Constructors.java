package org.lamina.sql.function;

import com.google.common.collect.Streams;
import java.util.List;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.lamina.sql.dialect.UnfoldingRexBuilder;
import org.lamina.sql.parse.Mistakes;

/** Takes apart the rows and arrays that a statement writes out. No term has such a value as a whole. */
public final class Constructors {
    private Constructors() {}

    /** The single values of a row, also of the rows inside it. Any other value stands for itself. */
    public static List<RexNode> flattened(RexNode value) {
        return value.getType().isStruct()
                ? fields(value).stream()
                        .flatMap(field -> flattened(field).stream())
                        .toList()
                : List.of(value);
    }

    public static List<RexNode> elements(RexNode array) {
        if (!array.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)) {
            throw Mistakes.unsupported("an array that is not written out as ARRAY[...]");
        }
        return ((RexCall) array).getOperands();
    }

    static List<RexNode> fields(RexNode row) {
        if (row instanceof RexFieldAccess access && access.getReferenceExpr() instanceof RexCall outer) {
            return fields(fields(outer).get(access.getField().getIndex()));
        }
        if (row.isA(SqlKind.CAST)) {
            return Streams.zip(
                            fields(((RexCall) row).getOperands().getFirst()).stream(),
                            row.getType().getFieldList().stream(),
                            (value, field) -> new UnfoldingRexBuilder().makeAbstractCast(field.getType(), value, false))
                    .toList();
        }
        if (!row.isA(SqlKind.ROW)) {
            throw Mistakes.unsupported("a row that is not written out as (a, b)");
        }
        return ((RexCall) row).getOperands();
    }
}
