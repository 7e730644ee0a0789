/** What the stored data means. */
@NullMarked
package org.lamina.model.cube;

import org.jspecify.annotations.NullMarked;
