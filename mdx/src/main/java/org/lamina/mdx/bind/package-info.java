/** Resolves the names and functions of a parsed statement, and checks its types. */
@NullMarked
package org.lamina.mdx.bind;

import org.jspecify.annotations.NullMarked;
