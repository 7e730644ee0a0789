/** Reads sources into runs of stored values and codes. */
@NullMarked
package org.lamina.loader.intake;

import org.jspecify.annotations.NullMarked;
