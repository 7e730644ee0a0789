/** Immutable Arrow IPC files of integer columns. {@code docs/storage.md} gives the layout. */
@NullMarked
package org.lamina.store.file;

import org.jspecify.annotations.NullMarked;
