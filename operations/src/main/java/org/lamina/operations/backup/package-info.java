/** Backups: taking, listing, verifying, pruning and restoring them. */
@NullMarked
package org.lamina.operations.backup;

import org.jspecify.annotations.NullMarked;
