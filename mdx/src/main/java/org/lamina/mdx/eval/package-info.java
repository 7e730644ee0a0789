/** The evaluator: every expression is asked for its values over a whole block of coordinates at once. */
@NullMarked
package org.lamina.mdx.eval;

import org.jspecify.annotations.NullMarked;
