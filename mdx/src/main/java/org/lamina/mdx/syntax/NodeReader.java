package org.lamina.mdx.syntax;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;

/** Turns the parse trees of expressions into {@link Node}s. */
final class NodeReader {
    private static final int MAX_LONG_DIGITS = 18;

    private final Position start;
    private int depth;

    NodeReader(Position start) {
        this.start = start;
    }

    Position position(Token token) {
        return start.plus(token.getLine(), token.getCharPositionInLine() + 1);
    }

    Node read(MdxParser.AliasedContext aliased) {
        Node value = read(aliased.expression());
        return aliased.name() == null
                ? value
                : new Node.Alias(value, name(aliased.name()).name(), position(aliased.name().start));
    }

    /** The formula of a definition, which older clients put in single quotes. */
    Node formula(MdxParser.ExpressionContext expression) {
        Token first = expression.start;
        if (first.getType() == MdxLexer.QUOTED && first.getTokenIndex() == expression.stop.getTokenIndex()) {
            return MdxText.expression(unquote(first.getText()), position(first).plus(1, 2));
        }
        return read(expression);
    }

    Node read(MdxParser.ExpressionContext expression) {
        if (++depth > MdxText.MAX_DEPTH) {
            throw new LaminaException(
                    ErrorCode.LIMIT_EXCEEDED,
                    position(expression.start).describe("Expressions nest more than " + MdxText.MAX_DEPTH + " deep."));
        }
        Node node = operation(expression);
        depth--;
        return node;
    }

    Node.Path path(MdxParser.PathContext path) {
        List<Segment> segments = new ArrayList<>();
        segments.add(name(path.name()));
        path.segment().forEach(segment -> segments.add(segment(segment)));
        return new Node.Path(segments);
    }

    Segment name(ParserRuleContext name) {
        return word(name.start);
    }

    Segment word(Token token) {
        return token.getType() == MdxLexer.BRACKETED
                ? new Segment(Segment.Spelling.BRACKETED, List.of(unquote(token.getText())), position(token))
                : new Segment(Segment.Spelling.BARE, List.of(token.getText()), position(token));
    }

    private Node operation(MdxParser.ExpressionContext expression) {
        if (expression instanceof MdxParser.DottedContext dotted) {
            return dotted(read(dotted.expression()), segment(dotted.segment()), dotted.arguments());
        }
        if (expression instanceof MdxParser.InfixContext infix) {
            return infix(infix);
        }
        if (expression instanceof MdxParser.PrefixContext prefix) {
            return call(prefix.operator, Notation.PREFIX, List.of(read(prefix.expression())));
        }
        if (expression instanceof MdxParser.IsEmptyContext test) {
            return new Node.Call(
                    "IS EMPTY",
                    Notation.POSTFIX,
                    List.of(read(test.expression())),
                    position(test.IS().getSymbol()));
        }
        return primary(((MdxParser.PrimaryExpressionContext) expression).primary());
    }

    private Node infix(MdxParser.InfixContext infix) {
        Node left = read(infix.expression(0));
        Node right = read(infix.expression(1));
        if (infix.operator.getType() == MdxLexer.IS
                && right instanceof Node.Literal literal
                && literal.value() == null) {
            return new Node.Call("IS NULL", Notation.POSTFIX, List.of(left), position(infix.operator));
        }
        Node call = call(infix.operator, Notation.INFIX, List.of(left, right));
        return infix.NOT() == null ? call : call(infix.NOT().getSymbol(), Notation.PREFIX, List.of(call));
    }

    private Node dotted(Node target, Segment segment, MdxParser.@Nullable ArgumentsContext arguments) {
        if (arguments != null) {
            List<Node> all = new ArrayList<>(List.of(target));
            all.addAll(arguments(arguments));
            return new Node.Call(segment.name(), Notation.METHOD, all, segment.position());
        }
        if (target instanceof Node.Path path) {
            List<Segment> segments = new ArrayList<>(path.segments());
            segments.add(segment);
            return new Node.Path(segments);
        }
        return new Node.Dotted(target, segment);
    }

    private Node primary(MdxParser.PrimaryContext primary) {
        Position position = position(primary.start);
        if (primary instanceof MdxParser.NamedContext named) {
            return named(name(named.name()), named.arguments());
        }
        if (primary instanceof MdxParser.NumberContext) {
            return new Node.Literal(number(primary.getText()), position);
        }
        if (primary instanceof MdxParser.StringContext) {
            return new Node.Literal(unquote(primary.getText()), position);
        }
        if (primary instanceof MdxParser.ParameterContext parameter) {
            return new Node.Parameter(name(parameter.name()).name(), position);
        }
        if (primary instanceof MdxParser.ParenthesesContext list) {
            return new Node.Call("()", Notation.SPECIAL, readAll(list.aliased()), position);
        }
        if (primary instanceof MdxParser.BracesContext list) {
            return new Node.Call("{}", Notation.SPECIAL, readAll(list.aliased()), position);
        }
        if (primary instanceof MdxParser.CaseExpressionContext choice) {
            return choice(choice, position);
        }
        return new Node.Literal(null, position);
    }

    private Node named(Segment name, MdxParser.@Nullable ArgumentsContext list) {
        if (list == null) {
            return name.isBare() && (name.names("TRUE") || name.names("FALSE"))
                    ? new Node.Literal(name.names("TRUE"), name.position())
                    : new Node.Path(List.of(name));
        }
        List<Node> arguments = arguments(list);
        if (name.names("Cast") && arguments.size() == 1 && arguments.get(0) instanceof Node.Alias cast) {
            Segment type = new Segment(Segment.Spelling.BARE, List.of(cast.name()), cast.position());
            arguments = List.of(cast.set(), new Node.Path(List.of(type)));
        }
        return new Node.Call(name.name(), Notation.FUNCTION, arguments, name.position());
    }

    /** CASE becomes condition, result, and so on, then the result for no match. */
    private Node choice(MdxParser.CaseExpressionContext choice, Position position) {
        List<Node> arguments = new ArrayList<>();
        if (choice.subject != null) {
            arguments.add(read(choice.subject));
        }
        for (int i = 0; i < choice.tests.size(); i++) {
            arguments.add(read(choice.tests.get(i)));
            arguments.add(read(choice.results.get(i)));
        }
        arguments.add(choice.otherwise == null ? new Node.Literal(null, position) : read(choice.otherwise));
        return new Node.Call(
                choice.subject == null ? "_CaseTest" : "_CaseMatch", Notation.SPECIAL, arguments, position);
    }

    private List<Node> arguments(MdxParser.ArgumentsContext list) {
        List<MdxParser.ArgumentContext> arguments = list.argument();
        if (arguments.size() == 1 && arguments.get(0).aliased() == null) {
            return List.of();
        }
        return arguments.stream()
                .map(each -> each.aliased() == null ? new Node.Omitted(position(each.start)) : read(each.aliased()))
                .toList();
    }

    private List<Node> readAll(List<MdxParser.AliasedContext> items) {
        return items.stream().map(this::read).toList();
    }

    private Segment segment(MdxParser.SegmentContext segment) {
        if (segment.key().isEmpty()) {
            return name(segment);
        }
        List<String> parts = segment.key().stream().map(key -> name(key).name()).toList();
        return new Segment(Segment.Spelling.KEY, parts, position(segment.start));
    }

    private Node call(Token operator, Notation notation, List<Node> arguments) {
        return new Node.Call(operator.getText(), notation, arguments, position(operator));
    }

    private static Object number(String text) {
        if (text.contains("e") || text.contains("E") || text.length() > DataType.MAX_PRECISION + 1) {
            return Double.valueOf(text);
        }
        return text.contains(".") || text.length() > MAX_LONG_DIGITS
                ? new BigDecimal(text)
                : (Object) Long.valueOf(text);
    }

    /** Takes off the quotes or brackets. Inside them, the closing one is written twice. */
    private static String unquote(String text) {
        String closing = text.substring(text.length() - 1);
        return text.substring(1, text.length() - 1).replace(closing + closing, closing);
    }
}
