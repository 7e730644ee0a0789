/** Finds equal keys among a load's rows and the stored ones. */
@NullMarked
package org.lamina.loader.key;

import org.jspecify.annotations.NullMarked;
