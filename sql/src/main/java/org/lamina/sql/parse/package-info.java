/** Turns the text of a statement into Calcite's relational algebra, and remembers it. */
@NullMarked
package org.lamina.sql.parse;

import org.jspecify.annotations.NullMarked;
