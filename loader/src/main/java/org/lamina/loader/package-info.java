/** Stages loads, unloads, merges and rewrites into a transaction that the caller owns. */
@NullMarked
package org.lamina.loader;

import org.jspecify.annotations.NullMarked;
