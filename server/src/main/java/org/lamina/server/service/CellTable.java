package org.lamina.server.service;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Query;
import org.lamina.clients.api.Rows;
import org.lamina.engine.query.Cancellation;
import org.lamina.mdx.result.CellError;
import org.lamina.mdx.result.CellSet;
import org.lamina.server.output.Cells;

/**
 * Flattens a cell set. Each hierarchy of the axes after the first is a column of members, the last axis leading, and
 * each tuple of the first axis is a column of cells.
 */
final class CellTable {
    private static final String TUPLE_SEPARATOR = " / ";

    private final CellSet cells;
    private final Query query;
    private final List<AxisLabels> rowAxes;

    CellTable(CellSet cells, Query query) {
        this.cells = cells;
        this.query = query;
        this.rowAxes = cells.axes().stream()
                .skip(1)
                .map(axis -> new AxisLabels(axis, query))
                .toList();
    }

    void write(Rows rows, Cancellation cancellation) throws IOException {
        List<String> cellColumns = cellColumns();
        List<String> header = new ArrayList<>();
        rowAxes.forEach(axis -> header.addAll(0, axis.hierarchies()));
        header.addAll(cellColumns);
        rows.header(header);
        long rowCount = header.isEmpty()
                ? 0
                : rowAxes.stream().mapToLong(AxisLabels::size).reduce(1, Math::multiplyExact);
        int ordinal = 0;
        for (long row = 0; row < rowCount; row++) {
            cancellation.check();
            List<@Nullable Object> values = new ArrayList<>(header.size());
            long rest = row;
            for (AxisLabels axis : rowAxes) {
                values.addAll(0, axis.members((int) (rest % axis.size())));
                rest /= axis.size();
            }
            for (int column = 0; column < cellColumns.size(); column++) {
                values.add(cell(ordinal++));
            }
            rows.row(values);
        }
        rows.end();
    }

    private List<String> cellColumns() {
        if (cells.axes().isEmpty()) {
            return List.of("Value");
        }
        AxisLabels columns = new AxisLabels(cells.axes().get(0), query);
        return IntStream.range(0, columns.size())
                .mapToObj(position -> String.join(TUPLE_SEPARATOR, columns.members(position)))
                .toList();
    }

    private @Nullable Object cell(int ordinal) {
        Object value = cells.value(ordinal);
        if (value instanceof CellError error) {
            return "#ERROR: " + error.message();
        }
        return query.formatted() ? cells.formattedValue(ordinal) : Cells.of(value);
    }
}
