/** The schema rowsets, each defined once: its columns, its restrictions and the source of its rows. */
@NullMarked
package org.lamina.xmla.discover;

import org.jspecify.annotations.NullMarked;
