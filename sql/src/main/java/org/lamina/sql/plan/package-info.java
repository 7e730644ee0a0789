/** Chooses the steps that compute a block, leaving as much as possible to the engine. */
@NullMarked
package org.lamina.sql.plan;

import org.jspecify.annotations.NullMarked;
