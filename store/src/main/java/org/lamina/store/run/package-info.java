/** The log of processing runs, which every process with the store open shares. */
@NullMarked
package org.lamina.store.run;

import org.jspecify.annotations.NullMarked;
