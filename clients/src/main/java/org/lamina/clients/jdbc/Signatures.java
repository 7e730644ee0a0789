package org.lamina.clients.jdbc;

import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;
import org.lamina.clients.jdbc.wire.Field;
import org.lamina.clients.jdbc.wire.FieldType;
import org.lamina.clients.jdbc.wire.Reply;

/** Describes a statement's columns and parameters to Avatica. */
final class Signatures {
    /** Text has no length, and tools lay their columns out by this figure. */
    private static final int TEXT_WIDTH = 255;

    private static final int SIGN_AND_POINT = 2;

    private Signatures() {}

    static Meta.Signature of(String sql, Reply reply) {
        List<ColumnMetaData> columns = new ArrayList<>();
        reply.columns.forEach(field -> columns.add(column(columns.size(), field)));
        List<AvaticaParameter> parameters = new ArrayList<>();
        for (Field field : reply.parameters) {
            FieldType type = field.type;
            parameters.add(new AvaticaParameter(
                    type.isNumber(),
                    precision(field),
                    scale(field),
                    type.code,
                    type.name(),
                    type.javaClass.getName(),
                    field.name));
        }
        return new Meta.Signature(
                columns, sql, parameters, Map.of(), Meta.CursorFactory.LIST, Meta.StatementType.SELECT);
    }

    private static ColumnMetaData column(int ordinal, Field field) {
        FieldType type = field.type;
        boolean text = type == FieldType.VARCHAR;
        int width = text ? TEXT_WIDTH : precision(field) + (type.isNumber() ? SIGN_AND_POINT : 0);
        return new ColumnMetaData(
                ordinal,
                /* autoIncrement= */ false,
                /* caseSensitive= */ text,
                /* searchable= */ true,
                /* currency= */ false,
                ResultSetMetaData.columnNullable,
                /* signed= */ type.isNumber(),
                type == FieldType.BOOLEAN ? "false".length() : width,
                field.name,
                field.name,
                /* schemaName= */ "",
                precision(field),
                scale(field),
                /* tableName= */ "",
                /* catalogName= */ "",
                ColumnMetaData.scalar(type.code, type.name(), ColumnMetaData.Rep.OBJECT),
                /* readOnly= */ true,
                /* writable= */ false,
                /* definitelyWritable= */ false,
                type.javaClass.getName());
    }

    private static int precision(Field field) {
        return field.type == FieldType.DECIMAL ? field.precision : field.type.size;
    }

    private static int scale(Field field) {
        return field.type == FieldType.DECIMAL ? field.scale : field.type.maxScale;
    }
}
