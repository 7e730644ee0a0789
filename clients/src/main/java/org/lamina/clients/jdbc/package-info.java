/** The thin JDBC driver, for Java 11 and later. Avatica supplies the JDBC classes, and {@code wire} the messages. */
@NullMarked
package org.lamina.clients.jdbc;

import org.jspecify.annotations.NullMarked;
