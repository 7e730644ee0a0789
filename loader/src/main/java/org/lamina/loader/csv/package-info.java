/** Reads CSV files on all cores. */
@NullMarked
package org.lamina.loader.csv;

import org.jspecify.annotations.NullMarked;
