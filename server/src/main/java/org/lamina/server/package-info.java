/** The server: one store behind XMLA, JDBC and the HTTP API. */
@NullMarked
package org.lamina.server;

import org.jspecify.annotations.NullMarked;
