/** Kills processes at work on a store, while DuckDB says what the store has to hold. */
@NullMarked
package org.lamina.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
