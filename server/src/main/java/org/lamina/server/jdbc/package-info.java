/** The server's side of the JDBC driver: Avatica's protocol, with no transport in it. */
@NullMarked
package org.lamina.server.jdbc;

import org.jspecify.annotations.NullMarked;
