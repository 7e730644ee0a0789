/** The tables, cube views and system tables that a statement can name. */
@NullMarked
package org.lamina.sql.catalog;

import org.jspecify.annotations.NullMarked;
