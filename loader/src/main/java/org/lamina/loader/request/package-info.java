/** What to load and how, and what came of it. */
@NullMarked
package org.lamina.loader.request;

import org.jspecify.annotations.NullMarked;
