package org.lamina.xmla.property;

/** Which parts of a result the caller wants. */
public enum Content {
    NONE(false, false),
    SCHEMA(true, false),
    DATA(false, true),
    SCHEMA_DATA(true, true);

    private final boolean schema;
    private final boolean data;

    Content(boolean schema, boolean data) {
        this.schema = schema;
        this.data = data;
    }

    public boolean hasSchema() {
        return schema;
    }

    public boolean hasData() {
        return data;
    }
}
