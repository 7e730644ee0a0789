/** The XMLA protocol under test: large replies timed, captured requests replayed, and metadata compared. */
@NullMarked
package org.lamina.benchmarks.xmla;

import org.jspecify.annotations.NullMarked;
