/** Month archives: their files, and the record of them. */
@NullMarked
package org.lamina.loader.archive;

import org.jspecify.annotations.NullMarked;
