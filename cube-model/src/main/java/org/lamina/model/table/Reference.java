package org.lamina.model.table;

/** A column whose values name rows of a table (perhaps its own) by a column that is unique there. */
public record Reference(String column, String table, String targetColumn) {}
