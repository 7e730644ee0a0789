package org.lamina.sql;

import java.util.List;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;

/** What a statement gives and takes: its columns, and the type of each {@code ?}. */
public record SqlSignature(List<Column> columns, List<DataType> parameters) {
    public SqlSignature {
        columns = List.copyOf(columns);
        parameters = List.copyOf(parameters);
    }
}
