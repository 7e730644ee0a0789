package org.lamina.xmla.dmv;

import static org.lamina.xmla.dmv.DmvText.invalid;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.Suggestions;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** A column of a view, and how its values compare: text in any letter case, and numbers by value. */
record Column<T>(Field<T> field) {
    /** Of values that {@link #comparable} gave for one column. */
    static final Comparator<Object> ORDER = (left, right) -> switch (left) {
        case BigDecimal number -> number.compareTo((BigDecimal) right);
        case LocalDateTime time -> time.compareTo((LocalDateTime) right);
        default -> left.toString().compareToIgnoreCase(right.toString());
    };

    static <T> Column<T> named(Rowset<?, T> rowset, String name) {
        List<String> names = rowset.fields().stream().map(Field::name).toList();
        return rowset.fields().stream()
                .filter(field -> field.name().equalsIgnoreCase(name))
                .findFirst()
                .map(Column::new)
                .orElseThrow(() ->
                        invalid(rowset.name() + " has no column " + name + "." + Suggestions.didYouMean(name, names)));
    }

    /** This column, unless its values are lists or documents. */
    Column<T> plain() {
        if (field.occurs() == Field.Occurs.REPEATED || field.type() == XsdType.DOCUMENT) {
            throw invalid("The column " + field.name() + " cannot be compared or sorted.");
        }
        return this;
    }

    @Nullable
    Object comparableIn(T row) {
        Object value = field.reader().read(row);
        return value == null ? null : comparable(value);
    }

    /** Parameters come as text, so text may stand for a value of any type. */
    Object comparable(Object value) {
        try {
            return switch (field.type()) {
                case STRING, UUID -> value.toString();
                case BOOLEAN ->
                    switch (value.toString().toLowerCase(Locale.ROOT)) {
                        case "true", "1" -> BigDecimal.ONE;
                        case "false", "0" -> BigDecimal.ZERO;
                        default -> throw unfit(value);
                    };
                case DATE_TIME ->
                    value.toString().contains(":")
                            ? LocalDateTime.parse(value.toString().replace(' ', 'T'))
                            : LocalDate.parse(value.toString()).atStartOfDay();
                default -> new BigDecimal(value.toString());
            };
        } catch (NumberFormatException | DateTimeParseException e) {
            throw unfit(value);
        }
    }

    private RuntimeException unfit(Object value) {
        return invalid("The column " + field.name() + " is an " + field.type().qualifiedName()
                + ", which cannot be compared with '" + value + "'.");
    }
}
