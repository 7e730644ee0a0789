/** Joins, groups, sorts and windows a row at a time: what is left of a statement when the engine has done its part. */
@NullMarked
package org.lamina.sql.run;

import org.jspecify.annotations.NullMarked;
