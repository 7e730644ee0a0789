/** Compares and times the MDX answers of two XMLA servers. */
@NullMarked
package org.lamina.benchmarks.mdx;

import org.jspecify.annotations.NullMarked;
