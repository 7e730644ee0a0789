/** Cubes over a snapshot, as one caller may see them. */
@NullMarked
package org.lamina.semantic;

import org.jspecify.annotations.NullMarked;
