package org.lamina.sql.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.sql.dialect.SqlTypes;

/** Names and types the columns of a result. */
final class ResultColumns {
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    private ResultColumns() {}

    static List<Column> of(RelRoot root, RelNode tree, SqlNode query, String sql) {
        List<SqlNode> items = selectList(query);
        List<Column> columns = new ArrayList<>();
        for (RelDataTypeField field : tree.getRowType().getFieldList()) {
            int index = field.getIndex();
            String name = root.validatedRowType.getFieldNames().get(index);
            if (SqlUtil.isGeneratedAlias(name) && index < items.size()) {
                name = textOf(items.get(index), sql).orElse(name);
            }
            columns.add(new Column(name, typeOf(name, field.getType())));
        }
        return columns;
    }

    private static DataType typeOf(String name, RelDataType type) {
        DataType known = type.getSqlTypeName() == SqlTypeName.TIME ? DataType.TEXT : SqlTypes.find(type);
        if (known == null) {
            throw Mistakes.invalid("Column '" + name + "' has the type " + type + ", which a result cannot hold.");
        }
        return known;
    }

    private static List<SqlNode> selectList(SqlNode query) {
        if (query instanceof SqlSelect select) {
            return select.getSelectList();
        }
        if (query instanceof SqlWith with) {
            return selectList(with.body);
        }
        return query.isA(SqlKind.SET_QUERY) ? selectList(((SqlCall) query).operand(0)) : List.of();
    }

    private static Optional<String> textOf(SqlNode item, String sql) {
        SqlParserPos at = item.getParserPosition();
        if (at.getLineNum() == 0
                || item.getKind() == SqlKind.IDENTIFIER
                || (sql.indexOf('\r') >= 0 && !sql.contains("\r\n"))) {
            return Optional.empty();
        }
        int start = SqlParserUtil.lineColToIndex(sql, at.getLineNum(), at.getColumnNum());
        int end = SqlParserUtil.lineColToIndex(sql, at.getEndLineNum(), at.getEndColumnNum()) + 1;
        return start < end && end <= sql.length()
                ? Optional.of(BLANKS.matcher(sql.substring(start, end)).replaceAll(" "))
                : Optional.empty();
    }
}
