/** What a query ranges over: hierarchies whose members are integers, and sets of tuples of them. */
@NullMarked
package org.lamina.mdx.space;

import org.jspecify.annotations.NullMarked;
