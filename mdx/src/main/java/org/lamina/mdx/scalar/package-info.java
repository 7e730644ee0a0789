/** The functions that MDX borrows from Visual Basic and Excel. They know values, and nothing of cubes. */
@NullMarked
package org.lamina.mdx.scalar;

import org.jspecify.annotations.NullMarked;
