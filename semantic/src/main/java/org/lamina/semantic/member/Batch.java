package org.lamina.semantic.member;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.ResultColumn;
import org.lamina.model.expression.Expression;
import org.lamina.model.type.DataType;

/** Some rows, as columns. */
public record Batch(int rows, List<ResultColumn> columns) {
    /** One row, all NULL: what a fact sees that matches no row of a dimension. */
    public static Batch ofNulls(List<Expression> expressions) {
        List<@Nullable Object> nothing = new ArrayList<>();
        nothing.add(null);
        return new Batch(
                1,
                expressions.stream()
                        .<ResultColumn>map(each -> new ListedColumn(each.type(), nothing))
                        .toList());
    }

    static ResultColumn ofDays(List<LocalDate> days, DataType type, Function<LocalDate, Object> value) {
        return new ListedColumn(type, new ArrayList<@Nullable Object>(Lists.transform(days, value::apply)));
    }
}
