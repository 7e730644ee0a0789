package org.lamina.sql.parse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.Operators;
import org.lamina.sql.dialect.SqlTypes;

/** Other databases' functions that are Lamina's under another name, or with their arguments in another place. */
final class Synonyms {
    private static final Map<String, SqlOperator> OPERATORS = Map.of(
            "CURRENT_DATABASE", SqlStdOperatorTable.CURRENT_CATALOG,
            "CURRENT_SCHEMA", SqlStdOperatorTable.CURRENT_SCHEMA,
            "DATE_TRUNC", Operators.DATE_TRUNC,
            "DAY", SqlStdOperatorTable.DAYOFMONTH,
            "RANDOM", SqlStdOperatorTable.RAND,
            "TRUNC", SqlStdOperatorTable.TRUNCATE);
    private static final Map<String, String> NAMES = Map.of(
            // It loses a qualifier, such as pg_catalog.
            "VERSION", "VERSION",
            "LCASE", "LOWER",
            "UCASE", "UPPER",
            "LEN", "LENGTH",
            "INSTR", "STRPOS",
            "WEEKOFYEAR", "WEEK",
            "DATEPART", "DATE_PART",
            "REGEXP_LIKE", "REGEXP_MATCHES",
            "MAX_BY", "ARG_MAX",
            "MIN_BY", "ARG_MIN");
    /** The parser takes their first argument for a keyword. */
    static final Set<String> WITH_UNIT = Set.of("DATEADD", "DATEDIFF", "DATEPART");

    private Synonyms() {}

    /** Empty if the call needs no change. */
    static Optional<SqlNode> of(SqlCall call) {
        SqlParserPos at = call.getParserPosition();
        if (call.getKind() == SqlKind.WITHIN_GROUP) {
            return percentile(call.operand(0), call.operand(1), at);
        }
        if (!(call.getOperator() instanceof SqlFunction)) {
            return Optional.empty();
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        List<SqlNode> operands = new ArrayList<>(call.getOperandList());
        if (WITH_UNIT.contains(name)
                && !operands.isEmpty()
                && operands.getFirst() instanceof SqlIntervalQualifier unit) {
            operands.set(
                    0,
                    SqlLiteral.createCharString(
                            Objects.requireNonNullElse(unit.timeFrameName, unit.timeUnitRange.name()), at));
        } else if (name.equals("DATE") && operands.size() == 1) {
            return Optional.of(SqlStdOperatorTable.CAST.createCall(
                    at, operands.getFirst(), SqlTypeUtil.convertTypeToSpec(SqlTypes.nullable(DataType.DATE))));
        } else if (!NAMES.containsKey(name)) {
            return Optional.ofNullable(OPERATORS.get(name)).map(operator -> operator.createCall(at, operands));
        }
        return Optional.of(
                named(NAMES.getOrDefault(name, name), at).createCall(call.getFunctionQuantifier(), at, operands));
    }

    /** Calcite would give PERCENTILE_CONT the type of its column, and so round it. */
    private static Optional<SqlNode> percentile(SqlNode aggregate, SqlNodeList order, SqlParserPos at) {
        if (!(aggregate instanceof SqlCall call)
                || !call.getOperator().getName().matches("(?i)PERCENTILE_(CONT|DISC)")
                || call.operandCount() != 1
                || order.size() != 1) {
            return Optional.empty();
        }
        if (!(call.operand(0) instanceof SqlNumericLiteral literal)
                || literal.getValueAs(BigDecimal.class).signum() < 0
                || literal.getValueAs(BigDecimal.class).compareTo(BigDecimal.ONE) > 0) {
            throw Mistakes.invalid("A percentile takes a constant from 0 to 1.");
        }
        SqlNode key = order.getFirst();
        while (key.getKind() == SqlKind.NULLS_FIRST || key.getKind() == SqlKind.NULLS_LAST) {
            key = ((SqlCall) key).operand(0);
        }
        BigDecimal fraction = literal.getValueAs(BigDecimal.class);
        if (key.getKind() == SqlKind.DESCENDING) {
            key = ((SqlCall) key).operand(0);
            fraction = fraction.signum() == 0 ? BigDecimal.ONE : fraction.negate();
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT).replace("PERCENTILE", "QUANTILE");
        return Optional.of(
                named(name, at).createCall(at, key, SqlLiteral.createExactNumeric(fraction.toPlainString(), at)));
    }

    private static SqlOperator named(String name, SqlParserPos at) {
        return new SqlUnresolvedFunction(
                new SqlIdentifier(name, at), null, null, null, null, SqlFunctionCategory.USER_DEFINED_FUNCTION);
    }
}
