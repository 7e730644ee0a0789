package org.lamina.xmla.property;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** The properties that DISCOVER_PROPERTIES lists, with the values that a request may give them. */
public enum Property {
    AXIS_FORMAT("AxisFormat", "string", "TupleFormat", "How a cell set lists its axes.", "TupleFormat"),
    BEGIN_RANGE("BeginRange", "int", "-1", "The ordinal of the first cell to send, or -1."),
    CATALOG("Catalog", "string", "", "The name of the model."),
    CONTENT(
            "Content",
            "string",
            "SchemaData",
            "Which parts of a result to send.",
            "None",
            "Schema",
            "Data",
            "SchemaData"),
    DATA_SOURCE_INFO("DataSourceInfo", "string", "", "Not needed: a server has one data source."),
    DIALECT("Dialect", "string", "MDX", "The language of a statement.", "MDX"),
    END_RANGE("EndRange", "int", "-1", "The ordinal of the last cell to send, or -1."),
    EXECUTION_MODE("ExecutionMode", "string", "Execute", "What to do with a statement.", "Execute"),
    FORMAT("Format", "string", "Native", "The shape of a result.", "Native", "Multidimensional", "Tabular"),
    LOCALE_IDENTIFIER("LocaleIdentifier", "unsignedInt", "1033", "Formatted values are in US English whatever it is."),
    MISSING_MEMBER_MODE(
            "MdxMissingMemberMode", "string", "Error", "What an unknown member causes.", "Default", "Error"),
    ROLES("Roles", "string", "", "The one role whose rights apply."),
    TIMEOUT("Timeout", "unsignedInt", "0", "The seconds after which a statement is cancelled, or 0."),

    DBMS_VERSION(
            "DBMSVersion",
            "string",
            Property.PROTOCOL_VERSION,
            "The Analysis Services version that clients should assume."),
    FLATTENING_SUPPORT("MdpropFlatteningSupport", "int", "1", "Cell sets can be flattened to rows."),
    DDL_EXTENSIONS("MdpropMdxDdlExtensions", "int", "4", "A bit for each further statement that is served."),
    DRILL_FUNCTIONS(
            "MdpropMdxDrillFunctions", "int", "7", "A bit for each form of the drill functions that is served."),
    FORMULAS("MdpropMdxFormulas", "int", "63", "A bit for each way to define members and sets."),
    NAMED_SETS("MdpropMdxNamedSets", "int", "15", "A bit for each feature of named sets."),
    SUBQUERIES("MdpropMdxSubqueries", "int", "3", "A bit for each feature of subselects."),
    NAMED_LEVELS("MdpropNamedLevels", "int", "3", "Levels have names and numbers."),
    MDX_SUPPORT("MDXSupport", "string", "Core", "The level of MDX that is served."),
    PROVIDER_NAME("ProviderName", "string", "Lamina", "The name of this product."),
    PROVIDER_TYPE("ProviderType", "int", "6", "A multidimensional provider that can also give rows."),
    PROVIDER_VERSION(
            "ProviderVersion",
            "string",
            Property.PROTOCOL_VERSION,
            "The Analysis Services version that clients should assume."),
    SERVER_NAME("ServerName", "string", "Lamina", "The name of this server."),
    STATE_SUPPORT("StateSupport", "string", "Sessions", "Requests may share a session.");

    /** Microsoft's clients hold features back from a server that reports less. */
    private static final String PROTOCOL_VERSION = "13.0.0.0";

    private final String xmlName;
    private final String type;
    private final String defaultValue;
    private final String description;
    private final ImmutableList<String> choices;

    Property(String xmlName, String type, String defaultValue, String description, String... choices) {
        this.xmlName = xmlName;
        this.type = type;
        this.defaultValue = defaultValue;
        this.description = description;
        this.choices = ImmutableList.copyOf(choices);
    }

    public String xmlName() {
        return xmlName;
    }

    public String type() {
        return type;
    }

    public String description() {
        return description;
    }

    /** Those that a request may set are listed first. */
    public boolean isWritable() {
        return compareTo(DBMS_VERSION) < 0;
    }

    /** None if it may have any value. */
    public List<String> choices() {
        return choices;
    }

    String defaultValue() {
        return defaultValue;
    }

    /** The value in its proper letter case. Throws if it is not one that we serve. */
    String check(String value) {
        return choices.isEmpty()
                ? value
                : choices.stream()
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new LaminaException(
                                ErrorCode.INVALID_REQUEST,
                                "The property %s=%s is not supported. It may be: %s."
                                        .formatted(xmlName, value, String.join(", ", choices))));
    }
}
