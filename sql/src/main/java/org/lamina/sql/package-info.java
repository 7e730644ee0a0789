/** SQL text to rows, and to row expressions for the model. */
@NullMarked
package org.lamina.sql;

import org.jspecify.annotations.NullMarked;
