/** Writes tables as aligned text, CSV and JSON. */
@NullMarked
package org.lamina.server.output;

import org.jspecify.annotations.NullMarked;
