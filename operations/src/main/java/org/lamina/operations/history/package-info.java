/** The snapshots that a store keeps: returning to one, and letting them expire. */
@NullMarked
package org.lamina.operations.history;

import org.jspecify.annotations.NullMarked;
