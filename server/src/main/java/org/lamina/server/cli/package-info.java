/** The {@code lamina} command. */
@NullMarked
package org.lamina.server.cli;

import org.jspecify.annotations.NullMarked;
