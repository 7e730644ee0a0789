/** Reads a table's source, compares it with the stored rows, and loads again what differs. */
@NullMarked
package org.lamina.operations.feed;

import org.jspecify.annotations.NullMarked;
