package org.lamina.sql.block;

import java.util.Comparator;
import java.util.List;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.Values;
import org.lamina.sql.term.Term;

/** One term of an ORDER BY. */
public record SortKey(Term value, boolean descending, boolean nullsFirst) {
    /** The order of this key's values. */
    public Comparator<@Nullable Object> order() {
        Comparator<Object> values = descending ? (left, right) -> Values.compare(right, left) : Values::compare;
        return nullsFirst ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
    }

    public static List<Term> values(List<SortKey> keys) {
        return keys.stream().map(SortKey::value).toList();
    }

    static List<SortKey> of(RelCollation collation, List<Term> inputs) {
        return collation.getFieldCollations().stream()
                .map(key -> new SortKey(
                        inputs.get(key.getFieldIndex()),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
    }

    @Override
    public String toString() {
        return value + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : "");
    }
}
