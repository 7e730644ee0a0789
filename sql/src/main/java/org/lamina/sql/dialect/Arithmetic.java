package org.lamina.sql.dialect;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlPrefixOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.InferTypes;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Calcite's arithmetic operators, retyped: whole numbers compute as bigints, and a quotient is a double. */
final class Arithmetic {
    /** The decimal places of a double or a text that is cast to a decimal without saying how many. */
    private static final int UNSAID_SCALE = 10;

    private static final List<SqlOperator> SYMBOLS = List.of(
            binary(SqlStdOperatorTable.PLUS, Arithmetic::sumType, new DateOperands(OperandTypes.PLUS_OPERATOR)),
            binary(SqlStdOperatorTable.MINUS, Arithmetic::sumType, new DateOperands(OperandTypes.MINUS_OPERATOR)),
            binary(SqlStdOperatorTable.MULTIPLY, widened(ReturnTypes.PRODUCT_NULLABLE), OperandTypes.MULTIPLY_OPERATOR),
            binary(SqlStdOperatorTable.DIVIDE, Arithmetic::quotientType, OperandTypes.DIVISION_OPERATOR),
            binary(
                    SqlStdOperatorTable.PERCENT_REMAINDER,
                    widened(ReturnTypes.NULLABLE_SUM),
                    OperandTypes.NUMERIC_NUMERIC),
            new SqlPrefixOperator(
                    "-",
                    SqlKind.MINUS_PREFIX,
                    SqlStdOperatorTable.UNARY_MINUS.getRightPrec() - 1,
                    widened(ReturnTypes.ARG0),
                    InferTypes.RETURN_TYPE,
                    OperandTypes.NUMERIC_OR_INTERVAL));

    private Arithmetic() {}

    static List<SqlOperator> operators() {
        List<SqlOperator> all = new ArrayList<>(SYMBOLS);
        all.add(SqlBasicFunction.create("ABS", widened(ReturnTypes.ARG0), OperandTypes.NUMERIC));
        all.add(SqlBasicFunction.create("MOD", widened(ReturnTypes.NULLABLE_SUM), OperandTypes.NUMERIC_NUMERIC));
        all.add(SqlBasicFunction.create(
                "ROUND", Arithmetic::roundedType, OperandTypes.NUMERIC.or(OperandTypes.NUMERIC_INTEGER)));
        return all;
    }

    /** Our version of an arithmetic symbol. */
    static Optional<SqlOperator> symbol(SqlOperator operator) {
        return SYMBOLS.stream()
                .filter(ours -> ours.kind == operator.kind && ours.getName().equals(operator.getName()))
                .findFirst();
    }

    private static SqlOperator binary(SqlOperator like, SqlReturnTypeInference type, SqlOperandTypeChecker operands) {
        return new SqlBinaryOperator(
                like.getName(), like.kind, like.getLeftPrec(), true, type, InferTypes.FIRST_KNOWN, operands);
    }

    private static SqlReturnTypeInference widened(SqlReturnTypeInference standard) {
        return call -> {
            RelDataType type = standard.inferReturnType(call);
            return type != null && SqlTypeUtil.isIntType(type) ? SqlTypes.nullable(DataType.BIGINT) : type;
        };
    }

    private static @Nullable RelDataType sumType(SqlOperatorBinding call) {
        List<RelDataType> types = call.collectOperandTypes();
        if (types.stream().noneMatch(DateOperands::isMoment)) {
            return widened(ReturnTypes.NULLABLE_SUM).inferReturnType(call);
        }
        if (types.stream().anyMatch(SqlTypeUtil::isInterval)) {
            return SqlTypes.nullable(DataType.TIMESTAMP);
        }
        if (types.stream().anyMatch(SqlTypeUtil::isTimestamp)) {
            return SqlTypes.FACTORY.createTypeWithNullability(
                    SqlTypes.FACTORY.createSqlIntervalType(
                            new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO)),
                    true);
        }
        return SqlTypes.nullable(types.stream().allMatch(SqlTypeUtil::isDate) ? DataType.BIGINT : DataType.DATE);
    }

    static RelDataType decimalType(SqlOperatorBinding call) {
        DataType type = SqlTypes.find(call.getOperandType(0));
        return SqlTypes.nullable(SqlTypes.wideDecimal(type != null && type.isExact() ? type.scale() : UNSAID_SCALE));
    }

    private static RelDataType quotientType(SqlOperatorBinding call) {
        RelDataType dividend = call.getOperandType(0);
        return SqlTypeUtil.isInterval(dividend) ? dividend : SqlTypes.nullable(DataType.DOUBLE);
    }

    private static RelDataType roundedType(SqlOperatorBinding call) {
        DataType type = Objects.requireNonNullElse(SqlTypes.find(call.getOperandType(0)), DataType.DOUBLE);
        if (type.kind() != Kind.DECIMAL) {
            return SqlTypes.nullable(type.isWhole() ? DataType.BIGINT : DataType.DOUBLE);
        }
        int digits = 0;
        if (call.getOperandCount() == 2) {
            boolean known = call.isOperandLiteral(1, false) && !call.isOperandNull(1, false);
            digits = known ? requireNonNull(call.getOperandLiteralValue(1, Integer.class)) : type.scale();
        }
        return SqlTypes.nullable(SqlTypes.wideDecimal(Math.clamp(digits, 0, type.scale())));
    }
}
