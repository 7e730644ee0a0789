/** Processing locks and snapshot pins, both of which die with their process. */
@NullMarked
package org.lamina.store.lock;

import org.jspecify.annotations.NullMarked;
