/** What each role may see of the cubes. */
@NullMarked
package org.lamina.model.role;

import org.jspecify.annotations.NullMarked;
