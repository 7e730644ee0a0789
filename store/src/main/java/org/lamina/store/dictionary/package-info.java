/** Table-wide, append-only codes for text and for the keys in reference columns. */
@NullMarked
package org.lamina.store.dictionary;

import org.jspecify.annotations.NullMarked;
