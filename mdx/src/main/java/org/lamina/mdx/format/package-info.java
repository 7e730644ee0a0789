/** The format-string language: numbers, dates and text as a cell shows them, in US English. */
@NullMarked
package org.lamina.mdx.format;

import org.jspecify.annotations.NullMarked;
