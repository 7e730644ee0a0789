/** Every function and operator of MDX, each defined once, with its signature, its description and its evaluation. */
@NullMarked
package org.lamina.mdx.function;

import org.jspecify.annotations.NullMarked;
