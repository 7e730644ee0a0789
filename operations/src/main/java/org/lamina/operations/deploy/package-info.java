/** Applying a new or changed model, and the plan that says what that does. */
@NullMarked
package org.lamina.operations.deploy;

import org.jspecify.annotations.NullMarked;
