/** The query benchmark. */
@NullMarked
package org.lamina.benchmarks.query;

import org.jspecify.annotations.NullMarked;
