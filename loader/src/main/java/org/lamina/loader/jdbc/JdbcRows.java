package org.lamina.loader.jdbc;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lamina.loader.source.RowSink;
import org.lamina.loader.source.RowSource;
import org.lamina.loader.source.RowWriter;

/** The rows of one query, as a load reads them. */
final class JdbcRows implements RowSource {
    private final String name;
    private final Consumer<SourceTable.RowVisitor> query;
    private final Predicate<@Nullable Object[]> wanted;
    private long position;

    JdbcRows(String name, Consumer<SourceTable.RowVisitor> query, Predicate<@Nullable Object[]> wanted) {
        this.name = name;
        this.query = query;
        this.wanted = wanted;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void read(RowSink sink) {
        sink.write(writer -> query.accept((values, deleted) -> {
            if (wanted.test(values)) {
                write(values, deleted, writer);
            }
        }));
    }

    private void write(@Nullable Object[] values, boolean deleted, RowWriter writer) {
        writer.beginRow(++position);
        for (int column = 0; column < values.length; column++) {
            writer.set(column, values[column]);
        }
        if (deleted) {
            writer.markDeleted();
        }
        writer.endRow();
    }
}
