package org.lamina.clients.api;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table held in memory. */
public final class CollectedRows implements Rows {
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private List<String> columns = List.of();

    public List<String> columns() {
        return columns;
    }

    public List<List<@Nullable Object>> rows() {
        return Collections.unmodifiableList(rows);
    }

    @Override
    public void header(List<String> names) {
        columns = List.copyOf(names);
    }

    @Override
    public void row(List<@Nullable Object> values) {
        rows.add(new ArrayList<>(values));
    }

    @Override
    public void end() {}
}
