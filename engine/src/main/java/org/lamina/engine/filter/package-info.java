/** Filters that skip segments and blocks, and select the rows of the rest. */
@NullMarked
package org.lamina.engine.filter;

import org.jspecify.annotations.NullMarked;
