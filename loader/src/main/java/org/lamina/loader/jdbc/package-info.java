/** Reads the tables and queries of source databases. */
@NullMarked
package org.lamina.loader.jdbc;

import org.jspecify.annotations.NullMarked;
