/** Rows, watermarks and totals read from a source database. */
@NullMarked
package org.lamina.loader.jdbc;

import org.jspecify.annotations.NullMarked;
