package org.lamina.server.flight;

import java.util.List;
import org.apache.arrow.flight.sql.FlightSqlColumnMetadata;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;
import org.lamina.sql.catalog.CatalogTable;
import org.lamina.sql.catalog.SqlCatalog;

/** Lamina's types in Arrow. A timestamp is wall-clock time, so it has no zone. */
final class ArrowTypes {
    private static final int DECIMAL_BITS = 128;

    private ArrowTypes() {}

    static Schema schema(List<Column> columns) {
        return new Schema(columns.stream()
                .map(column -> field(column, true, new FlightSqlColumnMetadata.Builder()))
                .toList());
    }

    static Schema schema(CatalogTable table) {
        return new Schema(table.columns().stream()
                .map(column -> field(
                        column,
                        !table.key().contains(column.name()),
                        new FlightSqlColumnMetadata.Builder()
                                .catalogName(SqlCatalog.NAME)
                                .schemaName(table.schema())
                                .tableName(table.name())))
                .toList());
    }

    private static Field field(Column column, boolean nullable, FlightSqlColumnMetadata.Builder notes) {
        DataType type = column.type();
        notes.typeName(SqlCatalog.nameOf(type))
                .isReadOnly(true)
                .isSearchable(true)
                .isCaseSensitive(type.isText())
                .isAutoIncrement(false);
        if (type.kind() == Kind.DECIMAL) {
            notes.precision(type.precision()).scale(type.scale());
        }
        return new Field(
                column.name(),
                new FieldType(nullable, of(type), null, notes.build().getMetadataMap()),
                List.of());
    }

    private static ArrowType of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case INTEGER -> new ArrowType.Int(Integer.SIZE, true);
            case BIGINT -> new ArrowType.Int(Long.SIZE, true);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case TEXT -> ArrowType.Utf8.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
        };
    }
}
