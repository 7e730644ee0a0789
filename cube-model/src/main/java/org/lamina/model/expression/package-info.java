/** Typed expressions over one row of a table and the rows that it refers to. */
@NullMarked
package org.lamina.model.expression;

import org.jspecify.annotations.NullMarked;
