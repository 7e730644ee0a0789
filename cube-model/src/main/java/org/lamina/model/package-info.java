/** The model: sources, tables and cubes, as immutable values. */
@NullMarked
package org.lamina.model;

import org.jspecify.annotations.NullMarked;
