/** The model and every table at one commit. */
@NullMarked
package org.lamina.store.snapshot;

import org.jspecify.annotations.NullMarked;
