package org.lamina.operations.state;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.sql.catalog.SystemTable;
import org.lamina.store.snapshot.Snapshot;

/** Builds a system table whose rows describe items, naming each column once beside its value. */
final class Listing<T> {
    private final String name;
    private final List<Column> columns = new ArrayList<>();
    private final List<BiFunction<T, ZoneId, @Nullable Object>> values = new ArrayList<>();

    Listing(String name) {
        this.name = name;
    }

    /** An empty text is listed as NULL. */
    Listing<T> text(String column, Function<T, @Nullable Object> value) {
        return add(column, DataType.TEXT, (item, zone) -> {
            String text = Objects.toString(value.apply(item), "");
            return text.isEmpty() ? null : text;
        });
    }

    Listing<T> number(String column, Function<T, @Nullable Long> value) {
        return add(column, DataType.BIGINT, (item, zone) -> value.apply(item));
    }

    Listing<T> date(String column, Function<T, @Nullable LocalDate> value) {
        return add(column, DataType.DATE, (item, zone) -> value.apply(item));
    }

    Listing<T> time(String column, Function<T, Instant> value) {
        return add(column, DataType.TIMESTAMP, (item, zone) -> LocalDateTime.ofInstant(value.apply(item), zone));
    }

    SystemTable of(Function<Snapshot, List<T>> items) {
        return new SystemTable(
                name,
                columns,
                snapshot -> items.apply(snapshot).stream()
                        .map(item -> row(item, snapshot.model().timezone()))
                        .toList());
    }

    private List<@Nullable Object> row(T item, ZoneId zone) {
        List<@Nullable Object> row = new ArrayList<>();
        values.forEach(value -> row.add(value.apply(item, zone)));
        return row;
    }

    private Listing<T> add(String column, DataType type, BiFunction<T, ZoneId, @Nullable Object> value) {
        columns.add(new Column(column, type));
        values.add(value);
        return this;
    }
}
