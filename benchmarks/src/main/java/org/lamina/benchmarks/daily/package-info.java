/** The benchmarks of loading one more day. */
@NullMarked
package org.lamina.benchmarks.daily;

import org.jspecify.annotations.NullMarked;
