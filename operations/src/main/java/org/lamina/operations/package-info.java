/** The operations that the command line, the HTTP API and schedulers run on a store. */
@NullMarked
package org.lamina.operations;

import org.jspecify.annotations.NullMarked;
