package org.lamina.sql.dialect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlOperandCountRanges;
import org.apache.calcite.sql.type.SqlOperandTypeChecker;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.lamina.model.type.DataType;

/** The signatures of the functions that Calcite lacks, or has with other types or meanings. */
final class Functions {
    private static final SqlTypeFamily TEXT = SqlTypeFamily.CHARACTER;
    private static final SqlTypeFamily WHOLE = SqlTypeFamily.INTEGER;
    private static final SqlTypeFamily NUMBER = SqlTypeFamily.NUMERIC;
    private static final SqlTypeFamily MOMENT = SqlTypeFamily.DATETIME;

    private Functions() {}

    static List<SqlOperator> all() {
        return List.of(
                SqlBasicFunction.create("NOW", ReturnTypes.TIMESTAMP, OperandTypes.NILADIC),
                SqlBasicFunction.create(
                        "CONCAT", ReturnTypes.VARCHAR, OperandTypes.variadic(SqlOperandCountRanges.from(1))),
                SqlBasicFunction.create("VERSION", ReturnTypes.VARCHAR, OperandTypes.NILADIC),
                scalar("BTRIM", DataType.TEXT, 1, TEXT, TEXT),
                scalar("LTRIM", DataType.TEXT, 1, TEXT, TEXT),
                scalar("RTRIM", DataType.TEXT, 1, TEXT, TEXT),
                scalar("REPEAT", DataType.TEXT, 2, TEXT, WHOLE),
                scalar("CONTAINS", DataType.BOOLEAN, 2, TEXT, TEXT),
                scalar("REGEXP_MATCHES", DataType.BOOLEAN, 2, TEXT, TEXT, TEXT),
                scalar("REGEXP_FULL_MATCH", DataType.BOOLEAN, 2, TEXT, TEXT, TEXT),
                scalar("REGEXP_EXTRACT", DataType.TEXT, 2, TEXT, TEXT, WHOLE),
                scalar("REGEXP_REPLACE", DataType.TEXT, 3, TEXT, TEXT, TEXT, TEXT),
                scalar("MAKE_DATE", DataType.DATE, 3, WHOLE, WHOLE, WHOLE),
                scalar("TO_DATE", DataType.DATE, 2, TEXT, TEXT),
                scalar("TO_TIMESTAMP", DataType.TIMESTAMP, 2, TEXT, TEXT),
                scalar("DATEDIFF", DataType.BIGINT, 3, TEXT, MOMENT, MOMENT),
                scalar("DATEADD", DataType.TIMESTAMP, 3, TEXT, WHOLE, MOMENT),
                aggregate("MEDIAN", returning(DataType.DOUBLE), NUMBER),
                aggregate("QUANTILE_CONT", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("QUANTILE_DISC", ReturnTypes.ARG0_FORCE_NULLABLE, SqlTypeFamily.ANY, NUMBER),
                aggregate("CORR", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_COUNT", ReturnTypes.BIGINT, NUMBER, NUMBER),
                aggregate("REGR_AVGX", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_AVGY", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_SXX", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_SYY", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_SXY", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_SLOPE", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_INTERCEPT", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("REGR_R2", returning(DataType.DOUBLE), NUMBER, NUMBER),
                aggregate("COUNT_IF", ReturnTypes.BIGINT, SqlTypeFamily.BOOLEAN));
    }

    /** The operands after so many are optional. */
    private static SqlOperator scalar(String name, DataType result, int needed, SqlTypeFamily... operands) {
        SqlOperandTypeChecker[] forms = IntStream.rangeClosed(needed, operands.length)
                .mapToObj(count -> OperandTypes.family(Arrays.copyOf(operands, count)))
                .toArray(SqlOperandTypeChecker[]::new);
        return SqlBasicFunction.create(name, returning(result), forms.length == 1 ? forms[0] : OperandTypes.or(forms));
    }

    private static SqlOperator aggregate(String name, SqlReturnTypeInference result, SqlTypeFamily... operands) {
        return SqlBasicAggFunction.create(name, SqlKind.OTHER_FUNCTION, result, OperandTypes.family(operands));
    }

    private static SqlReturnTypeInference returning(DataType type) {
        return ReturnTypes.explicit(SqlTypes.nullable(type));
    }
}
