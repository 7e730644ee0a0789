package org.lamina.sql.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;
import org.lamina.model.table.Column;
import org.lamina.model.type.DataType;
import org.lamina.model.type.Kind;

/** Calcite's types, set up so that it never pads, cuts or rounds a value unasked, and their match with the model's. */
public final class SqlTypes {
    public static final RelDataTypeFactory FACTORY = new Factory();

    private static final int MICROSECOND_DIGITS = 6;
    private static final int INTERVAL_DIGITS = 9;

    /** Calcite gives up decimal places when a derived type would pass the greatest precision, so none may reach it. */
    private static final int UNREACHED_PRECISION = 1000;

    private SqlTypes() {}

    public static RelDataType nullable(DataType type) {
        RelDataType plain = switch (type.kind()) {
            case DECIMAL -> FACTORY.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case TEXT -> FACTORY.createSqlType(SqlTypeName.VARCHAR);
            default -> FACTORY.createSqlType(SqlTypeName.valueOf(type.kind().name()));
        };
        return FACTORY.createTypeWithNullability(plain, true);
    }

    public static RelDataType row(List<Column> columns) {
        return FACTORY.createStructType(
                columns.stream().map(column -> nullable(column.type())).toList(),
                columns.stream().map(Column::name).toList());
    }

    /** Null for a type that the model lacks, such as an interval or a time of day. */
    public static @Nullable DataType find(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, NULL -> DataType.INTEGER;
            case BIGINT -> DataType.BIGINT;
            case DECIMAL ->
                type.getScale() > DataType.MAX_SCALE
                        ? DataType.DOUBLE
                        : DataType.decimal(
                                Math.min(Math.max(type.getPrecision(), type.getScale()), DataType.MAX_PRECISION),
                                type.getScale());
            case REAL, FLOAT, DOUBLE -> DataType.DOUBLE;
            case CHAR, VARCHAR -> DataType.TEXT;
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.TIMESTAMP;
            default -> null;
        };
    }

    /** What text and a decimal are cast to, to be compared. No statement has a use for its precision, which so marks the casts. */
    public static RelDataType textOrDecimal(boolean nullable) {
        return FACTORY.createTypeWithNullability(
                FACTORY.createSqlType(SqlTypeName.DECIMAL, UNREACHED_PRECISION - 1, DataType.MAX_SCALE), nullable);
    }

    public static boolean isTextOrDecimal(RelDataType type) {
        return type.equals(textOrDecimal(type.isNullable()));
    }

    public static DataType wideDecimal(int scale) {
        return DataType.decimal(DataType.MAX_PRECISION, scale);
    }

    private static final class Factory extends SqlTypeFactoryImpl {
        Factory() {
            super(new TypeSystem());
        }

        @Override
        public Charset getDefaultCharset() {
            return UTF_8;
        }

        @Override
        public RelDataType createSqlType(SqlTypeName name) {
            return super.createSqlType(name == SqlTypeName.CHAR ? SqlTypeName.VARCHAR : name);
        }

        @Override
        public RelDataType createSqlType(SqlTypeName name, int precision) {
            return SqlTypeName.CHAR_TYPES.contains(name)
                    ? super.createSqlType(SqlTypeName.VARCHAR, RelDataType.PRECISION_NOT_SPECIFIED)
                    : super.createSqlType(name, precision);
        }
    }

    private static final class TypeSystem extends RelDataTypeSystemImpl {
        @Override
        public int getMaxPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> UNREACHED_PRECISION;
                case TIMESTAMP -> MICROSECOND_DIGITS;
                default -> super.getMaxPrecision(name);
            };
        }

        @Override
        public int getMaxScale(SqlTypeName name) {
            return name == SqlTypeName.DECIMAL ? UNREACHED_PRECISION : super.getMaxScale(name);
        }

        @Override
        public int getDefaultPrecision(SqlTypeName name) {
            return switch (name) {
                case DECIMAL -> DataType.MAX_PRECISION;
                case TIMESTAMP -> MICROSECOND_DIGITS;
                default ->
                    SqlTypeName.INTERVAL_TYPES.contains(name) ? INTERVAL_DIGITS : super.getDefaultPrecision(name);
            };
        }

        @Override
        public RoundingMode roundingMode() {
            return RoundingMode.HALF_UP;
        }

        @Override
        public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
            DataType type = find(argument);
            if (type == null || !type.isExact()) {
                return argument;
            }
            return like(argument, type.kind() == Kind.INTEGER ? DataType.BIGINT : wideDecimal(type.scale()));
        }

        @Override
        public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
            return like(argument, DataType.DOUBLE);
        }

        @Override
        public RelDataType deriveCovarType(RelDataTypeFactory factory, RelDataType first, RelDataType second) {
            return nullable(DataType.DOUBLE);
        }

        private static RelDataType like(RelDataType argument, DataType type) {
            return FACTORY.createTypeWithNullability(nullable(type), argument.isNullable());
        }
    }
}
