package org.lamina.mdx.result;

/** The value of a cell that cannot be computed. The other cells of its query are unaffected. */
public record CellError(String message) {}
