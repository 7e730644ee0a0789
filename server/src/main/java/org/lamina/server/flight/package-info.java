/** Arrow Flight SQL: statements and metadata in, columns out. Like the JDBC endpoint, it keeps nothing for a connection. */
@NullMarked
package org.lamina.server.flight;

import org.jspecify.annotations.NullMarked;
