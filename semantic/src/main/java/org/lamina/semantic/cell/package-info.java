/** Turns questions about the nodes of member trees into engine queries, and their results into cells. */
@NullMarked
package org.lamina.semantic.cell;

import org.jspecify.annotations.NullMarked;
