/** What a statement answers with. */
@NullMarked
package org.lamina.mdx.result;

import org.jspecify.annotations.NullMarked;
