/** Bringing tables up to date from their sources. */
@NullMarked
package org.lamina.operations.process;

import org.jspecify.annotations.NullMarked;
