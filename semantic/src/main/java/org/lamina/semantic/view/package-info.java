/** Shows cubes as a role may see them. Callers know members; only these classes know which node each one is. */
@NullMarked
package org.lamina.semantic.view;

import org.jspecify.annotations.NullMarked;
