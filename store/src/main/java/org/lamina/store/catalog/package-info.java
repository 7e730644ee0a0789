/** The SQL database that says which files make up each snapshot. */
@NullMarked
package org.lamina.store.catalog;

import org.jspecify.annotations.NullMarked;
