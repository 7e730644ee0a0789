/** What is stored and how it arrives. */
@NullMarked
package org.lamina.model.table;

import org.jspecify.annotations.NullMarked;
