/** Aggregates: what they hold, when one may answer, and how they are kept up to date. */
@NullMarked
package org.lamina.engine.aggregate;

import org.jspecify.annotations.NullMarked;
