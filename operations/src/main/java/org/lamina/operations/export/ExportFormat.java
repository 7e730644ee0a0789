package org.lamina.operations.export;

/** The kinds of file that rows can be exported as. */
public enum ExportFormat {
    CSV,
    PARQUET
}
