/** Numbers the groups of a query and accumulates their values. */
@NullMarked
package org.lamina.engine.group;

import org.jspecify.annotations.NullMarked;
