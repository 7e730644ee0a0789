package org.lamina.engine.lookup;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import org.lamina.engine.expression.TableInputs;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.expression.ColumnPath;
import org.lamina.model.expression.Expression;
import org.lamina.model.expression.Expression.Input;
import org.lamina.store.dictionary.Dictionary;
import org.lamina.store.file.Frame;
import org.lamina.store.segment.Segment;
import org.lamina.store.segment.StoredColumn;
import org.lamina.store.snapshot.TableSnapshot;

/** The small side of one table's queries in one snapshot. Everything costly comes from the engine's cache. */
public final class TableLookups implements TableInputs {
    /** A text column with more values than this is free text, which is cheaper to test on the rows that a query reads. */
    private static final int MOST_TEXTS = 1 << 20;

    /** An expression is tried on a domain of up to this size, to see whether it follows from others. */
    private static final int MOST_TRIED_POSITIONS = 1 << 16;

    private static final int FINGERPRINT_STRIDE = 64;

    private record ClassesKey(Domain domain, List<Expression> expressions, List<Object> stamps) {}

    private record RefinesKey(ClassesKey finer, ClassesKey coarser) {}

    private record FingerprintsKey(Input input, List<Object> stamp) {}

    private final TableSnapshot table;
    private final QueryContext context;
    private final LookupCache cache;
    private final Joins joins;

    public TableLookups(String table, QueryContext context, LookupCache cache) {
        this.table = context.snapshot().table(table);
        this.context = context;
        this.cache = cache;
        this.joins = new Joins(context.snapshot(), cache);
    }

    @Override
    public TableSnapshot table() {
        return table;
    }

    public QueryContext context() {
        return context;
    }

    @Override
    public long[] valuesByCode(Input input) {
        return joins.valuesByCode(table, input);
    }

    @Override
    public Dictionary dictionary(ColumnPath path) {
        TableSnapshot owner = joins.owner(table, path);
        return owner.dictionary(owner.column(path.last()));
    }

    /** The id of the column at the end of a path. */
    public int columnId(ColumnPath path) {
        return joins.owner(table, path).column(path.last()).id();
    }

    /** The one column of the table that an expression reads, directly or through its reference. */
    public Optional<StoredColumn> soleColumn(Expression expression) {
        List<String> names = expression.inputs().stream()
                .map(input -> input.path().first())
                .distinct()
                .toList();
        return names.size() == 1 ? Optional.of(table.column(names.get(0))) : Optional.empty();
    }

    /** The range of a column over all segments. */
    public Frame frame(StoredColumn column) {
        return cache.summary(table).frame(column);
    }

    /** The values that a column has anywhere in the table, if they are few. */
    public Optional<Domain> domain(StoredColumn column) {
        return column.coded() ? codes(column) : Domain.spanning(column, frame(column));
    }

    /** As {@link #domain(StoredColumn)}, but a range is only the segment's. */
    public Optional<Domain> domain(StoredColumn column, Segment segment) {
        return column.coded() ? codes(column) : Domain.spanning(column, segment.frame(column));
    }

    /** The classes of expressions that read only the domain's column, unless one cannot be computed at some position. */
    public Optional<Classes> classes(Domain domain, List<Expression> expressions) {
        if (!expressions.stream().allMatch(domain::resolves)) {
            return Optional.empty();
        }
        try {
            return Optional.of(cache.get(
                    key(domain, expressions),
                    Classes.class,
                    () -> new Classes(domain, expressions, this, context.cancellation(), context.memoryLimit())));
        } catch (LaminaException e) {
            // No row that the query reads need have that value; if one does, evaluating it there fails.
            if (e.code() == ErrorCode.BAD_VALUE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Whether rows that agree on the keys agree on an expression. All of them read only the given column. */
    public boolean follows(Expression expression, List<Expression> keys, StoredColumn column) {
        Optional<Domain> domain = domain(column);
        if (domain.isEmpty() || !(expression instanceof Input || domain.get().size() <= MOST_TRIED_POSITIONS)) {
            return false;
        }
        List<Expression> one = List.of(expression);
        return cache.get(new RefinesKey(key(domain.get(), keys), key(domain.get(), one)), Boolean.class, () -> {
            Optional<Classes> finer = classes(domain.get(), keys);
            return finer.isPresent()
                    && classes(domain.get(), one).filter(finer.get()::refines).isPresent();
        });
    }

    /** Gives a hash of an input's values at all codes up to a given one, which later codes do not change. */
    public IntToLongFunction fingerprints(Input input) {
        long[] values = valuesByCode(input);
        long[] strides = cache.get(new FingerprintsKey(input, joins.stamp(table, input)), long[].class, () -> {
            long[] hashes = new long[values.length / FINGERPRINT_STRIDE + 1];
            for (int i = 1; i < hashes.length; i++) {
                hashes[i] = hashes[i - 1] + hash(values, (i - 1) * FINGERPRINT_STRIDE, i * FINGERPRINT_STRIDE);
            }
            return hashes;
        });
        return lastCode -> {
            int stride = lastCode / FINGERPRINT_STRIDE;
            return strides[stride] + hash(values, stride * FINGERPRINT_STRIDE, lastCode + 1);
        };
    }

    private static long hash(long[] values, int from, int to) {
        long hash = 0;
        for (int code = from; code < to; code++) {
            hash += HashCommon.murmurHash3(values[code] + HashCommon.murmurHash3(code + 1L));
        }
        return hash;
    }

    private Optional<Domain> codes(StoredColumn column) {
        int size = table.dictionary(column).size() + 1;
        boolean freeText =
                size > MOST_TEXTS && table.table().reference(column.name()).isEmpty();
        return freeText ? Optional.empty() : Optional.of(new Domain(column, 0, size));
    }

    private ClassesKey key(Domain domain, List<Expression> expressions) {
        List<Object> stamps = new ArrayList<>();
        expressions.forEach(each -> each.inputs().forEach(input -> stamps.addAll(joins.stamp(table, input))));
        return new ClassesKey(domain, expressions, stamps);
    }
}
