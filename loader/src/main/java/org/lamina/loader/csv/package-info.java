/**
 * CSV files as sources. Cells go from bytes to columns on all cores. A CSV library makes a string of each cell on one
 * thread, which alone takes longer than splitting and converting do here.
 */
@NullMarked
package org.lamina.loader.csv;

import org.jspecify.annotations.NullMarked;
