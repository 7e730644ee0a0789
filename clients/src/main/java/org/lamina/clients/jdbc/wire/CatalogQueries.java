package org.lamina.clients.jdbc.wire;

import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements behind the metadata of JDBC and Flight SQL. They read {@code information_schema}, and so show what the role sees. */
public final class CatalogQueries {
    private static final Pattern WILDCARD = Pattern.compile("[%_\\\\]");
    private static final String TABLE =
            "table_catalog AS TABLE_CAT, table_schema AS TABLE_SCHEM, table_name AS TABLE_NAME, ";
    private static final String IN_TABLE =
            " WHERE table_catalog LIKE ? AND table_schema LIKE ? ESCAPE '\\' AND table_name LIKE ? ESCAPE '\\'";
    private static final String TABLE_TYPE = "REPLACE(table_type, 'BASE ', '')";

    public static final String CATALOGS = "SELECT DISTINCT catalog_name AS TABLE_CAT FROM information_schema.schemata";
    public static final String SCHEMAS =
            "SELECT schema_name AS TABLE_SCHEM, catalog_name AS TABLE_CATALOG FROM information_schema.schemata"
                    + " WHERE catalog_name LIKE ? AND schema_name LIKE ? ESCAPE '\\' ORDER BY 2, 1";
    public static final String TABLE_TYPES = "SELECT * FROM (VALUES 'SYSTEM TABLE', 'TABLE', 'VIEW') t (TABLE_TYPE)";
    public static final String COLUMNS =
            "SELECT " + TABLE + "column_name AS COLUMN_NAME, t.code AS DATA_TYPE, t.name AS TYPE_NAME,"
                    + " COALESCE(numeric_precision, t.size) AS COLUMN_SIZE, " + nulls("INTEGER", "BUFFER_LENGTH")
                    + ", COALESCE(numeric_scale, datetime_precision) AS DECIMAL_DIGITS, t.radix AS NUM_PREC_RADIX,"
                    + " CASE is_nullable WHEN 'YES' THEN 1 ELSE 0 END AS NULLABLE, "
                    + nulls("VARCHAR", "REMARKS", "COLUMN_DEF") + ", "
                    + nulls("INTEGER", "SQL_DATA_TYPE", "SQL_DATETIME_SUB", "CHAR_OCTET_LENGTH")
                    + ", ordinal_position AS ORDINAL_POSITION, is_nullable AS IS_NULLABLE, "
                    + nulls("VARCHAR", "SCOPE_CATALOG", "SCOPE_SCHEMA", "SCOPE_TABLE") + ", "
                    + nulls("INTEGER", "SOURCE_DATA_TYPE")
                    + ", 'NO' AS IS_AUTOINCREMENT, 'NO' AS IS_GENERATEDCOLUMN"
                    + " FROM information_schema.columns c JOIN " + types() + " ON t.name = c.data_type" + IN_TABLE
                    + " AND column_name LIKE ? ESCAPE '\\' ORDER BY 1, 2, 3, 17";
    public static final String PRIMARY_KEYS = "SELECT " + TABLE
            + "column_name AS COLUMN_NAME, ordinal_position AS KEY_SEQ,"
            + " table_name || '_key' AS PK_NAME FROM information_schema.primary_keys" + IN_TABLE + " ORDER BY 4";
    public static final String FOREIGN_KEYS = "SELECT table_catalog AS PKTABLE_CAT, table_schema AS PKTABLE_SCHEM,"
            + " referenced_table_name AS PKTABLE_NAME, referenced_column_name AS PKCOLUMN_NAME, table_catalog AS FKTABLE_CAT,"
            + " table_schema AS FKTABLE_SCHEM, table_name AS FKTABLE_NAME, column_name AS FKCOLUMN_NAME, 1 AS KEY_SEQ, "
            + DatabaseMetaData.importedKeyNoAction + " AS UPDATE_RULE, " + DatabaseMetaData.importedKeyNoAction
            + " AS DELETE_RULE,"
            + " table_name || '_' || column_name AS FK_NAME, " + nulls("VARCHAR", "PK_NAME") + ", "
            + DatabaseMetaData.importedKeyNotDeferrable + " AS DEFERRABILITY FROM information_schema.foreign_keys"
            + IN_TABLE
            + " AND referenced_table_name LIKE ? ESCAPE '\\' ORDER BY 3, 7, 8";
    public static final String TYPES = "SELECT name AS TYPE_NAME, code AS DATA_TYPE, size AS \"PRECISION\","
            + " CASE WHEN name = 'VARCHAR' THEN '''' WHEN name IN ('DATE', 'TIMESTAMP') THEN name || ' ''' END AS LITERAL_PREFIX,"
            + " CASE WHEN name IN ('VARCHAR', 'DATE', 'TIMESTAMP') THEN '''' END AS LITERAL_SUFFIX,"
            + " CASE WHEN name = 'DECIMAL' THEN 'precision,scale' END AS CREATE_PARAMS, "
            + DatabaseMetaData.typeNullable + " AS NULLABLE, name = 'VARCHAR' AS CASE_SENSITIVE, "
            + DatabaseMetaData.typeSearchable
            + " AS SEARCHABLE, FALSE AS UNSIGNED_ATTRIBUTE, FALSE AS FIXED_PREC_SCALE,"
            + " FALSE AS AUTO_INCREMENT, name AS LOCAL_TYPE_NAME, 0 AS MINIMUM_SCALE, max_scale AS MAXIMUM_SCALE, "
            + nulls("INTEGER", "SQL_DATA_TYPE", "SQL_DATETIME_SUB") + ", radix AS NUM_PREC_RADIX FROM " + types()
            + " ORDER BY 2";

    private CatalogQueries() {}

    /** Takes the catalog, the two patterns, and then so many table types, or none for all. */
    public static String tables(int typeCount) {
        String ofTypes = " AND " + TABLE_TYPE + " IN (" + String.join(", ", Collections.nCopies(typeCount, "?")) + ")";
        return "SELECT " + TABLE + TABLE_TYPE + " AS TABLE_TYPE, "
                + nulls(
                        "VARCHAR",
                        "REMARKS",
                        "TYPE_CAT",
                        "TYPE_SCHEM",
                        "TYPE_NAME",
                        "SELF_REFERENCING_COL_NAME",
                        "REF_GENERATION")
                + " FROM information_schema.tables" + IN_TABLE + (typeCount == 0 ? "" : ofTypes)
                + " ORDER BY 4, 1, 2, 3";
    }

    private static String nulls(String type, String... names) {
        return Arrays.stream(names)
                .map(name -> "CAST(NULL AS " + type + ") AS " + name)
                .collect(Collectors.joining(", "));
    }

    private static String types() {
        return Arrays.stream(FieldType.values())
                .map(type -> "('" + type + "', " + type.code + ", " + type.size + ", " + type.maxScale + ", "
                        + (type.isNumber() ? "10" : "NULL") + ")")
                .collect(Collectors.joining(", ", "(VALUES ", ") t (name, code, size, max_scale, radix)"));
    }

    /** The pattern that matches one name. Null, for any name, stays null. */
    public static @Nullable String exactly(@Nullable String name) {
        return name == null ? null : WILDCARD.matcher(name).replaceAll("\\\\$0");
    }
}
