/** A statement as nested blocks of joins, conditions and outputs, with joins along references folded away. */
@NullMarked
package org.lamina.sql.block;

import org.jspecify.annotations.NullMarked;
