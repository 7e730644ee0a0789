/** Remembers which batches, contents and paths a table has taken in. */
@NullMarked
package org.lamina.loader.batch;

import org.jspecify.annotations.NullMarked;
