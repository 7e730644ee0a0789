package org.lamina.sql.function;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.runtime.JsonFunctions.JsonPathContext;
import org.apache.calcite.runtime.JsonFunctions.StatefulFunction;
import org.apache.calcite.sql.SqlJsonEmptyOrError;
import org.apache.calcite.sql.SqlJsonExistsErrorBehavior;
import org.apache.calcite.sql.SqlJsonQueryEmptyOrErrorBehavior;
import org.apache.calcite.sql.SqlJsonQueryWrapperBehavior;
import org.apache.calcite.sql.SqlJsonValueEmptyOrErrorBehavior;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.DataType;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** The functions that test JSON text or take something out of it. Calcite's runtime applies their clauses. */
final class JsonQueries {
    private JsonQueries() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        Map.<String, Predicate<Object>>of(
                        "VALUE",
                        _ -> true,
                        "OBJECT",
                        Map.class::isInstance,
                        "ARRAY",
                        List.class::isInstance,
                        "SCALAR",
                        value -> !(value instanceof Map || value instanceof List))
                .forEach((shape, test) -> {
                    table.put("IS JSON " + shape, call -> is(call, test));
                    table.put("IS NOT JSON " + shape, call -> Terms.not(is(call, test)));
                });
        table.put("JSON_EXISTS", JsonQueries::exists);
        table.put("JSON_VALUE", JsonQueries::value);
        table.put("JSON_QUERY", JsonQueries::query);
    }

    private static Term is(Invocation call, Predicate<Object> test) {
        return call.computed(
                call.all(DataType.TEXT),
                values -> JsonDocuments.read((String) values[0]).filter(test).isPresent());
    }

    private static Term exists(Invocation call) {
        SqlJsonExistsErrorBehavior onError =
                call.count() > 2 ? SqlJsonExistsErrorBehavior.valueOf(call.word(2)) : SqlJsonExistsErrorBehavior.FALSE;
        StatefulFunction runtime = new StatefulFunction();
        return atPath(call, DataType.BOOLEAN, List.of(), (found, _) -> runtime.jsonExists(found, onError));
    }

    private static Term query(Invocation call) {
        if (!call.type().isText()) {
            throw Mistakes.unsupported("JSON_QUERY that returns another type than text");
        }
        SqlJsonQueryWrapperBehavior wrapper = SqlJsonQueryWrapperBehavior.valueOf(call.word(2));
        SqlJsonQueryEmptyOrErrorBehavior onEmpty = SqlJsonQueryEmptyOrErrorBehavior.valueOf(call.word(3));
        SqlJsonQueryEmptyOrErrorBehavior onError = SqlJsonQueryEmptyOrErrorBehavior.valueOf(call.word(4));
        StatefulFunction runtime = new StatefulFunction();
        return atPath(
                call,
                DataType.TEXT,
                List.of(),
                (found, _) -> runtime.jsonQuery(found, wrapper, onEmpty, onError, true));
    }

    private static Term value(Invocation call) {
        Fallback onEmpty = Fallback.of(call, SqlJsonEmptyOrError.EMPTY);
        Fallback onError = Fallback.of(call, SqlJsonEmptyOrError.ERROR);
        StatefulFunction runtime = new StatefulFunction();
        Term text = atPath(
                call,
                DataType.TEXT,
                List.of(onEmpty.value(), onError.value()),
                (found, values) ->
                        textOf(runtime.jsonValue(found, onEmpty.behavior(), values[2], onError.behavior(), values[3])));
        return call.type().isText() ? text : Terms.cast(text, call.type());
    }

    private static @Nullable String textOf(@Nullable Object scalar) {
        return scalar == null || scalar.equals(JsonDocuments.NULL) ? null : scalar.toString();
    }

    /** NULL if the text or the path is. The function also gets the values of those two and of the further operands. */
    private static Term atPath(Invocation call, DataType type, List<Term> further, Reading reading) {
        List<Term> operands = new ArrayList<>(List.of(call.get(0, DataType.TEXT), call.get(1, DataType.TEXT)));
        operands.addAll(further);
        Term.Body body = values -> {
            if (!(values[0] instanceof String text && values[1] instanceof String path)) {
                return null;
            }
            try {
                return reading.apply(JsonDocuments.find(text, path), values);
            } catch (CalciteException e) {
                throw new IllegalArgumentException(e.getMessage(), e);
            }
        };
        return Terms.folded(new Term.Computed(call.name(), body, operands, type));
    }

    private interface Reading {
        @Nullable
        Object apply(JsonPathContext found, @Nullable Object[] operands);
    }

    /** The ON EMPTY or ON ERROR clause of JSON_VALUE. */
    private record Fallback(SqlJsonValueEmptyOrErrorBehavior behavior, Term value) {
        /** After the path, each clause is its behaviour, then a value if that is DEFAULT, then its occasion. */
        static Fallback of(Invocation call, SqlJsonEmptyOrError occasion) {
            Fallback fallback = new Fallback(SqlJsonValueEmptyOrErrorBehavior.NULL, Terms.nothing(DataType.TEXT));
            for (int at = 2; at < call.count(); at++) {
                SqlJsonValueEmptyOrErrorBehavior behavior = SqlJsonValueEmptyOrErrorBehavior.valueOf(call.word(at++));
                Term value = behavior == SqlJsonValueEmptyOrErrorBehavior.DEFAULT
                        ? call.get(at++, DataType.TEXT)
                        : Terms.nothing(DataType.TEXT);
                if (call.word(at).equals(occasion.name())) {
                    fallback = new Fallback(behavior, value);
                }
            }
            return fallback;
        }
    }
}
