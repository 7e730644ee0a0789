/** Plans what a query reads and runs it on all cores. */
@NullMarked
package org.lamina.engine.scan;

import org.jspecify.annotations.NullMarked;
