package org.lamina.sql.parse;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.SqlTypes;

/**
 * Where text meets another type in a list, a CASE or a UNION, Calcite would make all of them text, and then sort 3 after
 * 10. Here text converts to a date, a timestamp or a boolean. Beside a number it is refused, as its scale is unknown.
 */
final class Coercion extends TypeCoercionImpl {
    Coercion(RelDataTypeFactory types, SqlValidator validator) {
        super(types, validator);
    }

    @Override
    public @Nullable RelDataType getWiderTypeForTwo(
            @Nullable RelDataType one, @Nullable RelDataType other, boolean stringPromotion) {
        if (one == null
                || other == null
                || !stringPromotion
                || SqlTypeUtil.isNull(one)
                || SqlTypeUtil.isNull(other)
                || SqlTypeUtil.isCharacter(one) == SqlTypeUtil.isCharacter(other)) {
            return super.getWiderTypeForTwo(one, other, stringPromotion);
        }
        return SqlTypeUtil.isNumeric(one) || SqlTypeUtil.isNumeric(other)
                ? null
                : super.commonTypeForBinaryComparison(one, other);
    }

    /** Calcite would compare text with a decimal as doubles, and with a date without its time. */
    @Override
    public @Nullable RelDataType commonTypeForBinaryComparison(@Nullable RelDataType one, @Nullable RelDataType other) {
        if (one != null && other != null && SqlTypeUtil.isCharacter(one) != SqlTypeUtil.isCharacter(other)) {
            RelDataType typed = SqlTypeUtil.isCharacter(one) ? other : one;
            boolean nullable = one.isNullable() || other.isNullable();
            if (SqlTypeUtil.isDecimal(typed)) {
                return SqlTypes.textOrDecimal(nullable);
            }
            if (SqlTypeUtil.isDate(typed) || SqlTypeUtil.isTimestamp(typed)) {
                return factory.createTypeWithNullability(SqlTypes.nullable(DataType.TIMESTAMP), nullable);
            }
        }
        return super.commonTypeForBinaryComparison(one, other);
    }

    @Override
    protected boolean dateTimeStringEquality(SqlCallBinding binding, RelDataType left, RelDataType right) {
        return false;
    }

    /** A date in a list would turn the text beside it into dates. */
    @Override
    public boolean inOperationCoercion(SqlCallBinding binding) {
        if (binding.operand(1) instanceof SqlNodeList list) {
            if (binding.getOperator() instanceof SqlQuantifyOperator) {
                return coerceLikeIn(binding, list);
            }
            List<RelDataType> types = list.stream()
                    .map(item -> validator.deriveType(binding.getScope(), item))
                    .toList();
            if (types.stream().anyMatch(SqlTypeUtil::isCharacter)
                    && types.stream().anyMatch(SqlTypeUtil::isDate)) {
                RelDataType timestamp = SqlTypes.nullable(DataType.TIMESTAMP);
                coerceOperandType(binding.getScope(), binding.getCall(), 0, timestamp);
                IntStream.range(0, list.size())
                        .forEach(item -> coerceColumnType(binding.getScope(), list, item, timestamp));
                updateInferredType(list, timestamp);
                return true;
            }
        }
        return super.inOperationCoercion(binding);
    }

    /** With ANY or ALL, Calcite would cast the list to the type of the value, and so round it. */
    private boolean coerceLikeIn(SqlCallBinding binding, SqlNodeList list) {
        SqlCall in = SqlStdOperatorTable.IN.createCall(binding.getCall().getParserPosition(), binding.operand(0), list);
        boolean coerced = inOperationCoercion(new SqlCallBinding(validator, binding.getScope(), in));
        binding.getCall().setOperand(0, in.operand(0));
        return coerced;
    }

    /** Calcite would widen the start of a recursive query only after typing the rest by it, and so round each later row. */
    @Override
    public boolean rowTypeCoercion(@Nullable SqlValidatorScope scope, SqlNode query, int column, RelDataType target) {
        if (((Validator) validator).startsRecursion(query)) {
            DataType given = SqlTypes.find(validator
                    .getValidatedNodeType(query)
                    .getFieldList()
                    .get(column)
                    .getType());
            DataType wanted = SqlTypes.find(target);
            if (given != null && wanted != null && !given.holdsSameValuesAs(wanted)) {
                throw Mistakes.invalid("Column " + (column + 1) + " of a recursive query starts as " + given
                        + " but goes on as " + wanted + ". Cast both to one type.");
            }
            return false;
        }
        return super.rowTypeCoercion(scope, query, column, target);
    }
}
