/** Loading files on command, and taking batches out again. */
@NullMarked
package org.lamina.operations.load;

import org.jspecify.annotations.NullMarked;
