package org.lamina.xmla.dmv;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Parses the text of a query, and reads its names and values. */
final class DmvText {
    /** Bounds how deep the parser recurses, and is far more than any client sends. */
    private static final int MOST_TOKENS = 1_000;

    private DmvText() {}

    /** Empty for a statement that names no view, and so is MDX. */
    static Optional<DmvParser.QueryContext> parse(String text) {
        if (!text.toLowerCase(Locale.ROOT).contains("$system")) {
            return Optional.empty();
        }
        CommonTokenStream stream = new CommonTokenStream(new DmvLexer(CharStreams.fromString(text)));
        stream.fill();
        if (!readsAView(stream.getTokens())) {
            return Optional.empty();
        }
        if (stream.size() > MOST_TOKENS) {
            throw invalid("A $system query may have " + MOST_TOKENS + " words and signs.");
        }
        DmvParser parser = new DmvParser(stream);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            return Optional.of(parser.query());
        } catch (ParseCancellationException stopped) {
            Token token = ((RecognitionException) requireNonNull(stopped.getCause())).getOffendingToken();
            throw invalid("Line %s, column %s: Syntax error in a $system query at %s."
                    .formatted(
                            token.getLine(),
                            token.getCharPositionInLine() + 1,
                            token.getType() == Token.EOF ? "the end of the text" : "'" + token.getText() + "'"));
        }
    }

    static String name(DmvParser.NameContext name) {
        return name.BRACKETED() == null ? name.getText() : unquote(name.getText());
    }

    /** The parameters are found in any letter case. */
    static Object value(DmvParser.ValueContext value, Map<String, Object> parameters) {
        if (value.name() != null) {
            String name = name(value.name());
            return Optional.ofNullable(parameters.get(name))
                    .orElseThrow(() -> invalid("The parameter @" + name + " was given no value."));
        }
        return switch (value.getStart().getType()) {
            case DmvLexer.STRING -> unquote(value.getText());
            case DmvLexer.NUMBER -> new BigDecimal(value.getText());
            default -> value.TRUE() != null;
        };
    }

    static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_QUERY, message);
    }

    private static boolean readsAView(List<Token> tokens) {
        for (int i = 1; i < tokens.size(); i++) {
            int type = tokens.get(i).getType();
            if (tokens.get(i - 1).getType() == DmvLexer.FROM
                    && (type == DmvLexer.SYSTEM || type == DmvLexer.SYSTEMRESTRICTSCHEMA)) {
                return true;
            }
        }
        return false;
    }

    private static String unquote(String quoted) {
        String closing = quoted.substring(quoted.length() - 1);
        return quoted.substring(1, quoted.length() - 1).replace(closing + closing, closing);
    }
}
