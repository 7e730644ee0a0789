/** Rowsets: one definition gives the inline schema, the rows and the restrictions. */
@NullMarked
package org.lamina.xmla.rowset;

import org.jspecify.annotations.NullMarked;
