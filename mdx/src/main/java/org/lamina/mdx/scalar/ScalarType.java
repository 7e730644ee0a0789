package org.lamina.mdx.scalar;

/** What a scalar function takes or gives. */
public enum ScalarType {
    NUMBER,
    /** A number of which only the whole part counts. */
    INTEGER,
    TEXT,
    LOGICAL,
    DATE,
    /** Any of the others. */
    VALUE
}
