/** MDX text to syntax trees. Nothing here knows a cube. */
@NullMarked
package org.lamina.mdx.syntax;

import org.jspecify.annotations.NullMarked;
