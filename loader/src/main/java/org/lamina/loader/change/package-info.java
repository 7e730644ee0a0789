/** Works out which rows a load, an unload or a new model adds and removes, and stages that. */
@NullMarked
package org.lamina.loader.change;

import org.jspecify.annotations.NullMarked;
