/** Proves that a store is whole and agrees with its sources, and repairs what is not. */
@NullMarked
package org.lamina.operations.verify;

import org.jspecify.annotations.NullMarked;
