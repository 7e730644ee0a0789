/** Runs of stored values on the heap, in a scratch file or in a segment, and what work on them shares. */
@NullMarked
package org.lamina.loader.rows;

import org.jspecify.annotations.NullMarked;
