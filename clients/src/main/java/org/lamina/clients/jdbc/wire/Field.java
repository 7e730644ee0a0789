package org.lamina.clients.jdbc.wire;

/** A column of a result, or a parameter. Precision and scale are zero except for decimals. */
public final class Field {
    public final String name;
    public final FieldType type;
    public final int precision;
    public final int scale;

    public Field(String name, FieldType type, int precision, int scale) {
        this.name = name;
        this.type = type;
        this.precision = precision;
        this.scale = scale;
    }
}
