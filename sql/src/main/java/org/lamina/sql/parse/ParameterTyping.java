package org.lamina.sql.parse;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.SqlTypes;

/**
 * Gives each {@code ?} the type of its value, so that it acts as a constant would. Left alone, it would take the type of
 * its neighbour, and {@code quantity > ?} would round 2.5.
 */
final class ParameterTyping extends SqlShuttle {
    private final IntFunction<SqlNode> replacement;
    private final Set<SqlNode> rowCounts = Collections.newSetFromMap(new IdentityHashMap<>());
    private final OptionalInt expected;
    private int seen;

    private ParameterTyping(OptionalInt expected, IntFunction<SqlNode> replacement) {
        this.expected = expected;
        this.replacement = replacement;
    }

    /** For values of these types; an empty one stands for NULL. */
    static ParameterTyping of(List<Optional<DataType>> types) {
        return new ParameterTyping(
                OptionalInt.of(types.size()),
                index -> index < types.size() && types.get(index).isPresent()
                        ? cast(index, types.get(index).get())
                        : SqlLiteral.createNull(SqlParserPos.ZERO));
    }

    /** For values that are not known yet. */
    static ParameterTyping fromContext() {
        return new ParameterTyping(OptionalInt.empty(), index -> new SqlDynamicParam(index, SqlParserPos.ZERO));
    }

    /** For values that are not known yet, where the context tells nothing. Text converts to every other type. */
    static ParameterTyping asText() {
        return new ParameterTyping(OptionalInt.empty(), index -> cast(index, DataType.TEXT));
    }

    SqlNode apply(SqlNode query) {
        SqlNode typed = requireNonNull(query.accept(this));
        if (expected.isPresent() && expected.getAsInt() != seen) {
            throw Mistakes.invalid(
                    "The statement has " + seen + " parameters, but " + expected.getAsInt() + " values were given.");
        }
        return typed;
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        if (call instanceof SqlOrderBy limited) {
            rowCounts.addAll(Arrays.asList(limited.offset, limited.fetch));
        }
        return super.visit(call);
    }

    @Override
    public SqlNode visit(SqlDynamicParam parameter) {
        seen = Math.max(seen, parameter.getIndex() + 1);
        return rowCounts.contains(parameter)
                ? parameter
                : replacement.apply(parameter.getIndex()).clone(parameter.getParserPosition());
    }

    private static SqlNode cast(int index, DataType type) {
        return SqlStdOperatorTable.CAST.createCall(
                SqlParserPos.ZERO,
                new SqlDynamicParam(index, SqlParserPos.ZERO),
                SqlTypeUtil.convertTypeToSpec(SqlTypes.nullable(type)));
    }
}
