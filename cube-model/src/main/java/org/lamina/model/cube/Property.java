package org.lamina.model.cube;

import org.lamina.model.expression.Expression;

/** A value that each member of a level has. */
public record Property(String name, Expression value) {}
