/** The engine's entry point. */
@NullMarked
package org.lamina.engine;

import org.jspecify.annotations.NullMarked;
