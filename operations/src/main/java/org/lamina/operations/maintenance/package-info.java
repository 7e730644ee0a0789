/** Locks that an administrator holds. */
@NullMarked
package org.lamina.operations.maintenance;

import org.jspecify.annotations.NullMarked;
