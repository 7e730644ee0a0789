/** Column types and their values. */
@NullMarked
package org.lamina.model.type;

import org.jspecify.annotations.NullMarked;
