/** Answers MDX statements: {@link org.lamina.mdx.MdxService} is the way in. */
@NullMarked
package org.lamina.mdx;

import org.jspecify.annotations.NullMarked;
