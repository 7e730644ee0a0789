/** Typed expressions over the rows of a statement: how they are built, computed, and handed to the engine. */
@NullMarked
package org.lamina.sql.term;

import org.jspecify.annotations.NullMarked;
