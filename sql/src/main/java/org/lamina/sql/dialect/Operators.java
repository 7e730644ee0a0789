package org.lamina.sql.dialect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlBasicFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.validate.SqlNameMatcher;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;

/**
 * The operators that a statement may use: the standard ones, and a chosen few from other dialects. None of them reaches
 * a file, a class or another database.
 */
public final class Operators implements SqlOperatorTable {
    public static final SqlFunction DATE_TRUNC = SqlBasicFunction.create(
            "DATE_TRUNC",
            ReturnTypes.explicit(SqlTypes.nullable(DataType.TIMESTAMP)),
            OperandTypes.family(SqlTypeFamily.CHARACTER, SqlTypeFamily.DATETIME));

    /** A cast to DECIMAL without precision and scale, which must not round to a whole number. */
    public static final SqlFunction TO_DECIMAL =
            SqlBasicFunction.create("TO_DECIMAL", Arithmetic::decimalType, OperandTypes.ANY);

    private static final List<SqlOperator> BORROWED = List.of(
            SqlLibraryOperators.BOOL_AND,
            SqlLibraryOperators.BOOL_OR,
            SqlLibraryOperators.CHR,
            SqlLibraryOperators.CONCAT_WS,
            SqlLibraryOperators.DATE_PART,
            SqlLibraryOperators.DAYNAME,
            SqlLibraryOperators.ENDS_WITH,
            SqlLibraryOperators.GREATEST_PG,
            SqlLibraryOperators.IF,
            SqlLibraryOperators.IFNULL,
            SqlLibraryOperators.ILIKE,
            SqlLibraryOperators.LEAST_PG,
            SqlLibraryOperators.LEFT,
            SqlLibraryOperators.LENGTH,
            SqlLibraryOperators.LOG_POSTGRES,
            SqlLibraryOperators.LOG2,
            SqlLibraryOperators.LPAD,
            SqlLibraryOperators.MD5,
            SqlLibraryOperators.MONTHNAME,
            SqlLibraryOperators.NOT_ILIKE,
            SqlLibraryOperators.NVL,
            SqlLibraryOperators.POW,
            SqlLibraryOperators.REVERSE,
            SqlLibraryOperators.RIGHT,
            SqlLibraryOperators.RPAD,
            SqlLibraryOperators.SINH,
            SqlLibraryOperators.COSH,
            SqlLibraryOperators.TANH,
            SqlLibraryOperators.SPLIT_PART,
            SqlLibraryOperators.STARTS_WITH,
            SqlLibraryOperators.STRING_AGG,
            SqlLibraryOperators.STRPOS,
            SqlLibraryOperators.SUBSTR_POSTGRESQL,
            SqlLibraryOperators.TO_CHAR_PG,
            SqlLibraryOperators.TRANSLATE3,
            SqlLibraryOperators.TRY_CAST);

    private static final Set<String> KEPT_WHOLE = Set.of(
            "TIMESTAMPADD",
            "TIMESTAMPDIFF",
            "GREATEST",
            "LEAST",
            "SQRT",
            "SUBSTR",
            "LOG",
            "LN",
            "LOG10",
            "DATEDIFF",
            "DATEADD");

    private final SqlOperatorTable own;
    private final SqlOperatorTable others;

    public Operators() {
        List<SqlOperator> ours = Arithmetic.operators();
        ours.add(DATE_TRUNC);
        ours.add(TO_DECIMAL);
        ours.addAll(Functions.all());
        own = SqlOperatorTables.of(ours);
        others = SqlOperatorTables.chain(SqlStdOperatorTable.instance(), SqlOperatorTables.of(BORROWED));
    }

    /** How a call becomes a row expression. Arithmetic and statistics stay whole, for Lamina to compute exactly. */
    public static @Nullable SqlRexConvertlet convertlet(SqlCall call) {
        SqlOperator operator = call.getOperator();
        Optional<SqlOperator> symbol = Arithmetic.symbol(operator);
        if (symbol.isPresent()) {
            return (context, same) -> context.getRexBuilder()
                    .makeCall(
                            symbol.get(),
                            same.getOperandList().stream()
                                    .map(context::convertExpression)
                                    .toList());
        }
        if (KEPT_WHOLE.contains(operator.getName())
                || operator.kind.belongsTo(SqlKind.AVG_AGG_FUNCTIONS)
                || operator.kind.belongsTo(SqlKind.COVAR_AVG_AGG_FUNCTIONS)) {
            return (context, same) -> context.getRexBuilder()
                    .makeCall(
                            context.getValidator().getValidatedNodeType(same),
                            operator,
                            same.getOperandList().stream()
                                    .map(context::convertExpression)
                                    .toList());
        }
        return StandardConvertletTable.INSTANCE.get(call);
    }

    @Override
    public void lookupOperatorOverloads(
            SqlIdentifier name,
            @Nullable SqlFunctionCategory category,
            SqlSyntax syntax,
            List<SqlOperator> found,
            SqlNameMatcher matcher) {
        List<SqlOperator> ours = new ArrayList<>();
        own.lookupOperatorOverloads(name, category, syntax, ours, matcher);
        ours.removeIf(operator -> operator.getSyntax().family != syntax.family);
        if (ours.isEmpty()) {
            others.lookupOperatorOverloads(name, category, syntax, found, matcher);
        }
        found.addAll(ours);
    }

    @Override
    public List<SqlOperator> getOperatorList() {
        return Stream.concat(own.getOperatorList().stream(), others.getOperatorList().stream())
                .toList();
    }
}
