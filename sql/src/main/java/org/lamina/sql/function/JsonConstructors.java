package org.lamina.sql.function;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.runtime.JsonFunctions;
import org.apache.calcite.sql.SqlJsonConstructorNullClause;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Values;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** JSON_OBJECT and JSON_ARRAY. */
final class JsonConstructors {
    private JsonConstructors() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        table.put("JSON_ARRAY", call -> construct(call, JsonFunctions::jsonArray));
        table.put("JSON_OBJECT", call -> construct(call, JsonConstructors::object));
    }

    /** Keeps the members in their order, and loses none to another of its name. */
    private static String object(SqlJsonConstructorNullClause nulls, @Nullable Object[] pairs) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int at = 0; at < pairs.length; at += 2) {
            if (!(pairs[at] instanceof String name) || members.containsKey(name)) {
                throw new IllegalArgumentException("the keys must be texts that differ, but one is " + pairs[at]);
            }
            JsonFunctions.jsonObjectAggAdd(members, name, pairs[at + 1], nulls);
        }
        return JsonFunctions.jsonize(members);
    }

    private static Term construct(
            Invocation call, BiFunction<SqlJsonConstructorNullClause, @Nullable Object[], String> writer) {
        SqlJsonConstructorNullClause nulls = SqlJsonConstructorNullClause.valueOf(call.word(0));
        List<RexNode> written = call.call().getOperands().subList(1, call.count());
        List<Boolean> nested = written.stream().map(JsonConstructors::isJson).toList();
        List<Term> operands = written.stream()
                .map(JsonConstructors::unmarked)
                // A bare NULL has the type ANY here, which no term can have.
                .map(value -> RexLiteral.isNullLiteral(value)
                        ? Terms.nothing(DataType.TEXT)
                        : call.translation().apply(value))
                .toList();
        Term.Body body = values -> {
            @Nullable Object[] parts = new Object[values.length];
            for (int at = 0; at < parts.length; at++) {
                parts[at] = part(values[at], nested.get(at));
            }
            String json = writer.apply(nulls, parts);
            TextFunctions.checkLength(json.length());
            return json;
        };
        // Without operands it would pass for a random value.
        return operands.isEmpty()
                ? new Term.Constant(body.apply(new Object[0]), DataType.TEXT)
                : Terms.folded(new Term.Computed(call.name(), body, operands, DataType.TEXT));
    }

    private static @Nullable Object part(@Nullable Object value, boolean isJson) {
        if (value == null) {
            return null;
        }
        if (isJson) {
            return JsonDocuments.read(Values.toText(value))
                    .orElseThrow(() -> new IllegalArgumentException("'" + value + "' is not JSON"));
        }
        return value instanceof Number || value instanceof Boolean ? value : Values.toText(value);
    }

    /** Whether an operand is marked to be nested and not quoted: by FORMAT JSON, or by Calcite for a constructor. */
    private static boolean isJson(RexNode operand) {
        return operand.isA(SqlKind.JSON_VALUE_EXPRESSION) || operand.isA(SqlKind.JSON_TYPE);
    }

    private static RexNode unmarked(RexNode operand) {
        return isJson(operand) ? unmarked(((RexCall) operand).getOperands().getFirst()) : operand;
    }
}
