package org.lamina.xmla.dmv;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.lamina.engine.query.Cancellation;
import org.lamina.xmla.property.Content;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.Restriction;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.rowset.RowsetWriter;
import org.lamina.xmla.xml.XmlWriter;

/** A SELECT from one view. The rowset gives it its columns, types and rows. */
public final class DmvQuery {
    /** A view lists hidden objects too, and says which they are in a column. */
    private static final String VISIBLE_OR_HIDDEN = "3";

    /** So it does with the properties of the system, which Discover lists only on request. */
    private static final String ANY_PROPERTY_TYPE = "-1";

    private final DmvParser.QueryContext query;

    private DmvQuery(DmvParser.QueryContext query) {
        this.query = query;
    }

    /** Empty for a statement that is MDX. */
    public static Optional<DmvQuery> parse(String statement) {
        return DmvText.parse(statement).map(DmvQuery::new);
    }

    public String rowsetName() {
        return DmvText.name(query.source().name());
    }

    /** Writes the root element. Only ORDER BY and DISTINCT hold rows in memory. */
    public <S, T> void answer(
            Rowset<S, T> rowset,
            S from,
            Map<String, Object> parameters,
            Content content,
            Cancellation cancellation,
            XmlWriter xml) {
        Conditions<T> conditions = new Conditions<>(rowset, parameters);
        Predicate<T> where = query.condition() == null ? row -> true : conditions.test(query.condition(), true);
        List<Field<T>> fields = fields(rowset);
        Stream<T> rows = rowset.rows(from, restrictions(rowset, conditions, parameters))
                .filter(row -> {
                    cancellation.check();
                    return where.test(row);
                });
        if (!query.order().isEmpty()) {
            rows = rows.sorted(query.order().stream()
                    .map(order -> comparator(rowset, order))
                    .reduce(Comparator::thenComparing)
                    .orElseThrow());
        }
        if (query.DISTINCT() != null) {
            Set<List<?>> seen = new HashSet<>();
            rows = rows.filter(row -> seen.add(
                    fields.stream().map(field -> field.reader().read(row)).toList()));
        }
        new RowsetWriter<>(fields).write(query.top == null ? rows : rows.limit(top()), content, cancellation, xml);
    }

    private <T> List<Field<T>> fields(Rowset<?, T> rowset) {
        List<Field<T>> fields = new ArrayList<>();
        for (DmvParser.ColumnContext column : query.column()) {
            Field<T> field = Column.named(rowset, DmvText.name(column.original)).field();
            fields.add(column.alias == null ? field : field.named(DmvText.name(column.alias)));
        }
        return fields.isEmpty() ? rowset.fields() : fields;
    }

    /** The WHERE clause also restricts the source where it can, so that a query of one cube reads no other. */
    private <T> Restrictions restrictions(
            Rowset<?, T> rowset, Conditions<T> conditions, Map<String, Object> parameters) {
        Map<String, String> equalities =
                query.condition() == null ? Map.of() : conditions.equalities(query.condition());
        Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Restriction<T> restriction : rowset.restrictions()) {
            String name = restriction.name();
            if (name.endsWith("_VISIBILITY")) {
                given.put(name, VISIBLE_OR_HIDDEN);
            } else if (name.equals("PROPERTY_TYPE")) {
                given.put(name, ANY_PROPERTY_TYPE);
            } else if (equalities.containsKey(name)
                    && query.source().restriction().isEmpty()) {
                given.put(name, equalities.get(name));
            }
        }
        for (DmvParser.RestrictionContext restriction : query.source().restriction()) {
            given.put(
                    DmvText.name(restriction.name()),
                    DmvText.value(restriction.value(), parameters).toString());
        }
        return Restrictions.of(given);
    }

    private static <T> Comparator<T> comparator(Rowset<?, T> rowset, DmvParser.OrderContext order) {
        Column<T> column = Column.named(rowset, DmvText.name(order.name())).plain();
        Comparator<T> ascending = (left, right) ->
                Comparator.nullsFirst(Column.ORDER).compare(column.comparableIn(left), column.comparableIn(right));
        return order.DESC() == null ? ascending : ascending.reversed();
    }

    private long top() {
        Long top = Longs.tryParse(query.top.getText());
        if (top == null || top < 0) {
            throw DmvText.invalid("TOP needs a whole number from 0 up, not " + query.top.getText() + ".");
        }
        return top;
    }
}
