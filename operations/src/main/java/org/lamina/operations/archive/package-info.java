/** Moving months out of the store and back. */
@NullMarked
package org.lamina.operations.archive;

import org.jspecify.annotations.NullMarked;
