package org.lamina.sql.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.Operator;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.sql.dialect.SqlTypes;
import org.lamina.sql.parse.Mistakes;
import org.lamina.sql.term.Evaluators;
import org.lamina.sql.term.Term;
import org.lamina.sql.term.Terms;

/** CAST and TRY_CAST. */
final class Casts {
    private Casts() {}

    static void addTo(Map<String, Function<Invocation, Term>> table) {
        table.put("CAST", call -> cast(call, call.get(0)));
        table.put("TO_DECIMAL", call -> cast(call, call.get(0)));
        table.put("SAFE_CAST", Casts::attempt);
        table.put("TRY_CAST", Casts::attempt);
    }

    static Term timeOfDay(Term value) {
        return Terms.computed(
                "TIME",
                DataType.TEXT,
                List.of(value),
                values -> DateTimeFormatter.ISO_LOCAL_TIME.format(
                        values[0] instanceof LocalDateTime timestamp
                                ? timestamp
                                : LocalTime.parse(values[0].toString())));
    }

    private static Term cast(Invocation call, Term value) {
        RelDataType target = call.call().getType();
        if (call.count() > 1) {
            throw Mistakes.unsupported("CAST with a format");
        }
        if (value instanceof Term.Constant constant && constant.value() == null) {
            return Terms.nothing(call.type());
        }
        if (SqlTypeUtil.isInterval(target) != SqlTypeUtil.isInterval(call.declaredType(0))) {
            throw Mistakes.unsupported("CAST to or from an interval");
        }
        if (target.getSqlTypeName() == SqlTypeName.TIME) {
            return timeOfDay(value);
        }
        if (SqlTypes.isTextOrDecimal(target) && value.type().isText()) {
            return Terms.computed(
                    "CAST", call.type(), List.of(value), values -> unrounded((String) values[0], call.type()));
        }
        if (call.type().kind() == Kind.BOOLEAN && value.type().isNumeric()) {
            return Terms.call(Operator.NOT_EQUAL, value, Terms.whole(0));
        }
        boolean counted = value.type().kind() == Kind.BOOLEAN && call.type().isNumeric();
        Term source = counted ? Terms.cast(value, DataType.INTEGER) : value;
        // A derived type may be wider than any that the model has, and then it sets no bounds.
        boolean unbounded = call.type().kind() == Kind.DECIMAL && target.getPrecision() >= DataType.MAX_PRECISION;
        return unbounded ? Terms.like(source, call.type()) : Terms.cast(source, call.type());
    }

    /** Rounded, text could equal a decimal that it differs from. */
    private static BigDecimal unrounded(String text, DataType type) {
        try {
            BigDecimal number = new BigDecimal(text.strip()).stripTrailingZeros();
            if (number.scale() <= type.scale() && number.precision() - number.scale() <= type.precision()) {
                return number.setScale(type.scale(), RoundingMode.UNNECESSARY);
            }
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a valid decimal", e);
        }
        throw new IllegalArgumentException("'" + text + "' has more digits than a decimal");
    }

    private static Term attempt(Invocation call) {
        Term value = call.get(0);
        Term argument = new Term.Slot(0, 0, "value", value.type());
        Term.Body strict = Evaluators.of(cast(call, argument), List.of(argument));
        Term.Body lenient = values -> {
            try {
                return strict.apply(values);
            } catch (LaminaException doesNotFit) {
                return null;
            }
        };
        return Terms.folded(new Term.Computed("TRY_CAST", lenient, List.of(value), call.type()));
    }
}
