/** Lamina's types and operators, in Calcite's terms. */
@NullMarked
package org.lamina.sql.dialect;

import org.jspecify.annotations.NullMarked;
