/** Segments: the rows of a table, with the statistics and indexes that let a scan skip most of them. */
@NullMarked
package org.lamina.store.segment;

import org.jspecify.annotations.NullMarked;
