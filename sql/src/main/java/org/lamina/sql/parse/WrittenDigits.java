package org.lamina.sql.parse;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.util.SqlShuttle;
import org.lamina.model.type.DataType;

/** Sees to it that no digit which a statement spells out is lost unnoticed. */
final class WrittenDigits extends SqlShuttle {
    /** Calcite keeps an interval's milliseconds. */
    private static final Pattern FINER_THAN_MILLISECONDS = Pattern.compile("\\.[0-9]{3}0*[1-9]");

    @Override
    public SqlNode visit(SqlLiteral literal) {
        if (literal instanceof SqlIntervalLiteral
                && FINER_THAN_MILLISECONDS
                        .matcher(String.valueOf(literal.getValue()))
                        .find()) {
            throw Mistakes.unsupported("an interval finer than a millisecond");
        }
        // Zeros alone would make it a double.
        if (literal instanceof SqlNumericLiteral number
                && number.isExact()
                && number.getValue() instanceof BigDecimal value
                && value.scale() > DataType.MAX_SCALE) {
            BigDecimal stripped = value.stripTrailingZeros();
            SqlNumericLiteral size = SqlLiteral.createExactNumeric(
                    stripped.abs().setScale(Math.max(1, stripped.scale())).toPlainString(),
                    literal.getParserPosition());
            return value.signum() < 0 ? SqlLiteral.createNegative(size, literal.getParserPosition()) : size;
        }
        return literal;
    }

    @Override
    public SqlNode visit(SqlDataTypeSpec type) {
        if (type.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic && basic.getScale() > DataType.MAX_SCALE) {
            throw Mistakes.unsupported("a decimal with more than " + DataType.MAX_SCALE + " places");
        }
        return type;
    }
}
