package org.lamina.model.expression;

/** What a call does. Unless noted, a NULL argument gives NULL. {@link Expressions#call} types the arguments. */
public enum Operator {
    /** Exact for exact arguments; an overflow is an error. So are SUBTRACT, MULTIPLY, NEGATE and ABS. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Always a double, so nothing is cut off. Dividing by zero is an error. */
    DIVIDE,
    /** Has the sign of the dividend. */
    REMAINDER,
    NEGATE,
    ABS,
    FLOOR,
    CEILING,
    /** To the digits that a second, literal argument gives, with halves away from zero. */
    ROUND,

    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    /** Any number of arguments, in SQL's three-valued logic. So is OR. */
    AND,
    OR,
    NOT,
    /** Never NULL. */
    IS_NULL,
    /** Condition, result, and so on, then the result for no match. Only the chosen result is computed. */
    CASE,
    /** To the call's type. Numbers round to fit; a value that cannot fit is an error. */
    CAST,

    YEAR,
    QUARTER,
    MONTH,
    DAY_OF_MONTH,
    DAY_OF_YEAR,
    /** Monday is 1. */
    ISO_DAY_OF_WEEK,
    ISO_WEEK,
    ISO_YEAR,
    HOUR,
    MINUTE,
    /** The date on which the year starts. So for the quarter, the month and the ISO week. */
    START_OF_YEAR,
    START_OF_QUARTER,
    START_OF_MONTH,
    START_OF_WEEK,

    /** Any number of arguments. */
    CONCAT,
    UPPER,
    LOWER,
    /** Removes spaces from both ends. */
    TRIM,
    /** In code points. */
    LENGTH,
    /** Text, the position of the first code point counted from 1, and optionally a length. */
    SUBSTRING,
    /** Text, pattern, and optionally an escape character. */
    LIKE
}
