package org.lamina.sql.dialect;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperandCountRange;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Lets days be added to a date, and dates and timestamps be subtracted. Calcite's own checkers would first cut a timestamp to a date. */
record DateOperands(SqlOperandTypeChecker otherwise) implements SqlOperandTypeChecker {
    @Override
    public boolean checkOperandTypes(SqlCallBinding call, boolean throwOnFailure) {
        RelDataType left = call.getOperandType(0);
        RelDataType right = call.getOperandType(1);
        boolean ours = call.getOperator().kind == SqlKind.MINUS
                ? isMoment(left) && isMoment(right)
                : SqlTypeUtil.isIntType(left) && SqlTypeUtil.isDate(right);
        return ours
                || (SqlTypeUtil.isDate(left) && SqlTypeUtil.isIntType(right))
                || otherwise.checkOperandTypes(call, throwOnFailure);
    }

    @Override
    public SqlOperandCountRange getOperandCountRange() {
        return otherwise.getOperandCountRange();
    }

    @Override
    public String getAllowedSignatures(SqlOperator operator, String name) {
        return otherwise.getAllowedSignatures(operator, name);
    }

    static boolean isMoment(RelDataType type) {
        return SqlTypeUtil.isDate(type) || SqlTypeUtil.isTimestamp(type);
    }
}
