package org.lamina.mdx.syntax;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.lamina.model.error.LaminaException;

/** Parses MDX text. The first syntax error ends it, naming line and column. */
public final class MdxText {
    /** How deep expressions may nest, which a chain of operators does once for each. */
    public static final int MAX_DEPTH = 10_000;

    private static final int MAX_EXPECTED_SHOWN = 4;
    private static final int MAX_TOKEN_SHOWN = 40;

    private MdxText() {}

    public static Statement statement(String text) {
        return new StatementReader(new NodeReader(Position.START))
                .read(parse(text, Position.START, MdxParser::statement).command());
    }

    /** Parses an expression whose first character is at the given position. */
    public static Node expression(String text, Position start) {
        return new NodeReader(start).read(parse(text, start, MdxParser::formula).aliased());
    }

    /** The words of the grammar, in capitals. */
    public static List<String> keywords() {
        return IntStream.rangeClosed(1, MdxLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(MdxLexer.VOCABULARY::getLiteralName)
                .filter(literal -> literal != null && literal.matches("'[a-z]+'"))
                .map(literal -> literal.replace("'", "").toUpperCase(Locale.ROOT))
                .toList();
    }

    private static <T> T parse(String text, Position start, Function<MdxParser, T> rule) {
        MdxParser parser = new MdxParser(new CommonTokenStream(new MdxLexer(CharStreams.fromString(text))));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        try {
            return rule.apply(parser);
        } catch (ParseCancellationException stopped) {
            throw syntaxError((RecognitionException) requireNonNull(stopped.getCause()), start);
        }
    }

    private static LaminaException syntaxError(RecognitionException failure, Position start) {
        Token token = failure.getOffendingToken();
        Position position = start.plus(token.getLine(), token.getCharPositionInLine() + 1);
        String text = token.getText();
        if (token.getType() == MdxLexer.UNEXPECTED && "[\"'".contains(text)) {
            return position.error("This " + text + " is never closed.");
        }
        String found = token.getType() == Token.EOF
                ? "the end of the text"
                : "'" + text.substring(0, Math.min(text.length(), MAX_TOKEN_SHOWN)) + "'";
        return position.error("Syntax error at " + found + "." + expected(failure.getExpectedTokens()));
    }

    private static String expected(IntervalSet tokens) {
        if (tokens.size() > MAX_EXPECTED_SHOWN) {
            return "";
        }
        return tokens.toList().stream()
                .map(type -> type == Token.EOF
                        ? "the end"
                        : MdxLexer.VOCABULARY.getDisplayName(type).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" or ", " Expected ", "."));
    }
}
