package org.lamina.mdx.result;

/** The answer to a statement. Read it while the statement's snapshot is still pinned. */
public sealed interface MdxResult permits CellSet, FactRows, MdxResult.Done {
    /** The answer to a statement that asks for nothing, such as CREATE MEMBER or REFRESH CUBE. */
    record Done() implements MdxResult {}
}
