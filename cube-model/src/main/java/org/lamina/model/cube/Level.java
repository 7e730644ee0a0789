package org.lamina.model.cube;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.lamina.model.Names;
import org.lamina.model.expression.Expression;

/**
 * One level of a hierarchy. A member is identified by its key and the keys of its ancestors. The expressions read the
 * dimension's table; {@link Dimension#onFacts} gives them for the facts.
 *
 * @param order what siblings are sorted by
 * @param parent in a parent-child hierarchy, the key of the member's parent
 * @param operator in a parent-child hierarchy, how the member counts in its parent's sums: +, - or ~
 */
public record Level(
        String name,
        Presentation presentation,
        Expression key,
        Expression memberName,
        Expression memberCaption,
        Expression order,
        Optional<Expression> parent,
        Optional<Expression> operator,
        List<Property> properties,
        Period period,
        Hide hide) {
    public Level {
        properties = List.copyOf(properties);
    }

    /** The span of time that a level's members stand for. */
    public enum Period {
        NONE,
        YEAR,
        HALF_YEAR,
        QUARTER,
        MONTH,
        WEEK,
        DAY
    }

    /** Which members a ragged hierarchy skips. Their children move up. */
    public enum Hide {
        NEVER,
        BLANK_NAME,
        PARENT_NAME
    }

    /** What another cube's version of this level has in the place of one of its expressions. */
    public Optional<Expression> counterpart(Expression expression, Level other) {
        List<Function<Level, Optional<Expression>>> places = new ArrayList<>(List.of(
                level -> Optional.of(level.key),
                Level::parent,
                level -> Optional.of(level.memberName),
                level -> Optional.of(level.memberCaption),
                level -> Optional.of(level.order),
                Level::operator));
        properties.forEach(property -> places.add(level ->
                Names.find(level.properties, Property::name, property.name()).map(Property::value)));
        return places.stream()
                .filter(place -> place.apply(this).equals(Optional.of(expression)))
                .findFirst()
                .flatMap(place -> place.apply(other));
    }

    Stream<Expression> expressions() {
        return Stream.of(
                        Stream.of(key, memberName, memberCaption, order),
                        parent.stream(),
                        operator.stream(),
                        properties.stream().map(Property::value))
                .flatMap(Function.identity());
    }

    /** A level whose members have only a key and a name. */
    public static Level of(String name, Expression key, Expression memberName, Period period) {
        return new Level(
                name,
                Presentation.PLAIN,
                key,
                memberName,
                memberName,
                key,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                period,
                Hide.NEVER);
    }
}
