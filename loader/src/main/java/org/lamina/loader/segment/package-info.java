/** Writes rows as sorted segments of their months, and merges segments. */
@NullMarked
package org.lamina.loader.segment;

import org.jspecify.annotations.NullMarked;
