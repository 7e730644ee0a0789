/** What callers ask of the engine, and what it answers. */
@NullMarked
package org.lamina.engine.query;

import org.jspecify.annotations.NullMarked;
