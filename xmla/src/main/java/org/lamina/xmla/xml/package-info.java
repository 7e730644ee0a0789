/** Reads small XML documents into a tree, and writes large ones as a stream. */
@NullMarked
package org.lamina.xmla.xml;

import org.jspecify.annotations.NullMarked;
