/** Queries of the {@code $system} views, which show each schema rowset as a table. */
@NullMarked
package org.lamina.xmla.dmv;

import org.jspecify.annotations.NullMarked;
