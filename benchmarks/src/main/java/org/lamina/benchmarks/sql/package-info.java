/** What SQL clients wait for: round trips, the first query, and large results. */
@NullMarked
package org.lamina.benchmarks.sql;

import org.jspecify.annotations.NullMarked;
