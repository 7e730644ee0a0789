/** The members of hierarchies, read from a snapshot's rows. They are numbered as nodes, whoever may see them. */
@NullMarked
package org.lamina.semantic.member;

import org.jspecify.annotations.NullMarked;
