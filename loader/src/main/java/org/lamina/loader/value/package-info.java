/** Turns what sources give into stored values, or says why it does not fit. */
@NullMarked
package org.lamina.loader.value;

import org.jspecify.annotations.NullMarked;
