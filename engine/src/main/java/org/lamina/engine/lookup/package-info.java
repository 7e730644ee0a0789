/** Arrays derived from the small side of a query: dimensions, dictionaries and narrow columns. */
@NullMarked
package org.lamina.engine.lookup;

import org.jspecify.annotations.NullMarked;
