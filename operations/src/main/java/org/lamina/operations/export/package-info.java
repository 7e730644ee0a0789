/** Writing a table's rows in formats that other programs read. */
@NullMarked
package org.lamina.operations.export;

import org.jspecify.annotations.NullMarked;
