/** Writes the answer to a SELECT, as a multidimensional data set or flattened to rows. */
@NullMarked
package org.lamina.xmla.cellset;

import org.jspecify.annotations.NullMarked;
