/** What the JDBC driver and the server say to each other: one request and one reply for each POST. */
@NullMarked
package org.lamina.clients.jdbc.wire;

import org.jspecify.annotations.NullMarked;
