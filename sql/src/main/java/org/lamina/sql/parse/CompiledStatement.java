package org.lamina.sql.parse;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;

/**
 * A statement as relational algebra. It depends on the model but not on the data, and any number of threads may read it.
 *
 * @param parameters the type of each {@code ?}
 */
public record CompiledStatement(RelNode tree, List<Column> columns, List<DataType> parameters) {
    public CompiledStatement {
        columns = List.copyOf(columns);
        parameters = List.copyOf(parameters);
    }
}
