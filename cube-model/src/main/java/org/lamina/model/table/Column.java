package org.lamina.model.table;

import org.lamina.model.type.DataType;

/** A stored column. Any column outside the table's key may hold NULL. */
public record Column(String name, DataType type) {}
