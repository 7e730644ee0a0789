/** Figures, and the tables that show them. */
@NullMarked
package org.lamina.benchmarks.report;

import org.jspecify.annotations.NullMarked;
