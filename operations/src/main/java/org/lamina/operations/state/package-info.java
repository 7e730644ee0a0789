/** The control and log tables, which commands print and SQL reads. */
@NullMarked
package org.lamina.operations.state;

import org.jspecify.annotations.NullMarked;
