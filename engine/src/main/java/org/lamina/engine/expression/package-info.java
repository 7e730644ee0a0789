/** Evaluates row expressions a block at a time, on stored longs. */
@NullMarked
package org.lamina.engine.expression;

import org.jspecify.annotations.NullMarked;
