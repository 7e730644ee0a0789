package org.lamina.model.cube;

import org.lamina.model.expression.Expression;

/**
 * A table that ties each fact to any number of a dimension's members.
 *
 * @param key read from the bridge
 * @param factKey read from the facts; a fact belongs to the bridge's rows whose key equals it
 */
public record Bridge(String table, Expression key, Expression factKey) {}
