package org.lamina.mdx;

/** The members and sets that one connection has created. Several threads may use it. */
public final class MdxSession {}
