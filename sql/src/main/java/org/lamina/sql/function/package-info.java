/** What each of SQL's operators and functions means, as terms. */
@NullMarked
package org.lamina.sql.function;

import org.jspecify.annotations.NullMarked;
