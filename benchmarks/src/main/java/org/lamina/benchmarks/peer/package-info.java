/** Runs Lamina and DuckDB, and compares their answers. */
@NullMarked
package org.lamina.benchmarks.peer;

import org.jspecify.annotations.NullMarked;
