package org.lamina.sql.parse;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;
import org.jspecify.annotations.Nullable;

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
                : commonTypeForBinaryComparison(one, other);
    }
}
