package org.lamina.xmla.discover;

import java.util.List;
import org.lamina.mdx.FunctionInfo;
import org.lamina.xmla.rowset.Field;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** MDSCHEMA_FUNCTIONS: one row for each way to call a function or an operator. */
final class FunctionRowset {
    private static final int BUILT_IN = 1;

    private FunctionRowset() {}

    static Rowset<Discovery, FunctionInfo> rowset() {
        List<Field<List<?>>> parameter = List.of(
                Field.at(0, "NAME", XsdType.STRING),
                Field.optional("DESCRIPTION", XsdType.STRING, row -> null),
                Field.optional("OPTIONAL", XsdType.BOOLEAN, row -> null),
                Field.optional("REPEATABLE", XsdType.BOOLEAN, row -> null),
                Field.optional("REPEATGROUP", XsdType.INT, row -> null));
        return Rowset.<Discovery, FunctionInfo>of(
                        "MDSCHEMA_FUNCTIONS",
                        OleDb.laterGuid("A07CCD07"),
                        "The functions and operators of MDX.",
                        (from, given) -> from.mdx().functions().stream())
                .text("FUNCTION_NAME", FunctionInfo::name)
                .text("DESCRIPTION", FunctionInfo::description)
                .text(
                        "PARAMETER_LIST",
                        function ->
                                function.parameters().isEmpty() ? "(none)" : String.join(", ", function.parameters()))
                .column("RETURN_TYPE", XsdType.INT, FunctionRowset::returnType)
                .column("ORIGIN", XsdType.INT, function -> BUILT_IN)
                .text("INTERFACE_NAME", FunctionInfo::result)
                .unused(XsdType.STRING, "LIBRARY_NAME", "DLL_NAME", "HELP_FILE")
                .unused(XsdType.INT, "HELP_CONTEXT")
                .unused(XsdType.STRING, "OBJECT")
                .text("CAPTION", FunctionInfo::syntax)
                .nested(
                        "PARAMETERINFO",
                        parameter,
                        function -> function.parameters().stream().map(List::of).toList())
                .unused(XsdType.INT, "DIRECTQUERY_PUSHABLE")
                .restrictBy("LIBRARY_NAME", "INTERFACE_NAME", "FUNCTION_NAME", "ORIGIN")
                .restrictInSource("CATALOG_NAME", XsdType.STRING)
                .build();
    }

    private static int returnType(FunctionInfo function) {
        return switch (function.result()) {
            case "Numeric Expression" -> OleDb.R8;
            case "Logical Expression" -> OleDb.BOOL;
            case "String" -> OleDb.WSTR;
            case "DateTime" -> OleDb.DATE;
            default -> OleDb.VARIANT;
        };
    }
}
