/** Merging increments, on command and by policy. */
@NullMarked
package org.lamina.operations.merge;

import org.jspecify.annotations.NullMarked;
