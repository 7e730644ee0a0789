/** Where rows come from, and how their values become stored ones. */
@NullMarked
package org.lamina.loader.source;

import org.jspecify.annotations.NullMarked;
