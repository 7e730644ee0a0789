package org.lamina.mdx.syntax;

import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * A place in MDX text, counted from 1.
 *
 * @param source what the text is, such as "the formula of [Profit]"; empty for the statement itself
 */
public record Position(String source, int line, int column) {
    public static final Position START = new Position("", 1, 1);

    public static Position startOf(String source) {
        return new Position(source, 1, 1);
    }

    /** The failure to throw for a mistake here. */
    public LaminaException error(String message) {
        return new LaminaException(ErrorCode.INVALID_QUERY, describe(message));
    }

    public String describe(String message) {
        return "Line " + line + ", column " + column + (source.isEmpty() ? "" : " of " + source) + ": " + message;
    }

    /** A place in a text that starts here, given by its own line and column. */
    Position plus(int innerLine, int innerColumn) {
        return new Position(source, line + innerLine - 1, innerLine == 1 ? column + innerColumn - 1 : innerColumn);
    }
}
