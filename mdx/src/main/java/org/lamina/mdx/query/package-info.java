/** Runs statements: the subselects, the WHERE clause, the axes, and then the cells or the facts behind one. */
@NullMarked
package org.lamina.mdx.query;

import org.jspecify.annotations.NullMarked;
