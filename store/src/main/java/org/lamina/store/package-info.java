/** The store's entry points: open it, read a snapshot, stage and commit changes. */
@NullMarked
package org.lamina.store;

import org.jspecify.annotations.NullMarked;
