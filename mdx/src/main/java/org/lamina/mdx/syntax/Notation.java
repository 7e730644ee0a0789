package org.lamina.mdx.syntax;

/** How a call is written. */
public enum Notation {
    /** {@code Head(set, 2)} */
    FUNCTION,
    /** {@code member.Parent} */
    PROPERTY,
    /** {@code member.Lag(2)} */
    METHOD,
    /** {@code a + b} */
    INFIX,
    /** {@code NOT a} */
    PREFIX,
    /** {@code a IS EMPTY} */
    POSTFIX,
    /** Braces, parentheses, CASE and CAST, which have a syntax of their own. */
    SPECIAL
}
