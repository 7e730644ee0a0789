/** The Star Schema Benchmark (O'Neil, O'Neil and Chen, revision 3): its data, model and queries. */
@NullMarked
package org.lamina.benchmarks.ssb;

import org.jspecify.annotations.NullMarked;
