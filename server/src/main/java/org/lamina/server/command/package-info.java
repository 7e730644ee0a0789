/** Carries out XMLA's processing commands with the operations that the command line uses. */
@NullMarked
package org.lamina.server.command;

import org.jspecify.annotations.NullMarked;
