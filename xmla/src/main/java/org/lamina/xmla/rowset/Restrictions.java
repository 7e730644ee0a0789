package org.lamina.xmla.rowset;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.xml.Element;

/** The restrictions of one Discover. A row must match every name, and for each name one of its values. */
public final class Restrictions {
    private final Map<String, List<String>> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Set<String>> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Each element holds one value as its text, or several as its children. Empty values are ignored. */
    public Restrictions(List<Element> restrictionList) {
        for (Element restriction : restrictionList) {
            List<String> given = values.computeIfAbsent(restriction.name(), name -> new ArrayList<>());
            (restriction.children().isEmpty() ? List.of(restriction) : restriction.children())
                    .stream().map(Element::text).filter(text -> !text.isBlank()).forEach(given::add);
        }
        values.forEach((name, given) -> {
            Set<String> set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            given.forEach(value -> set.add(value.strip()));
            anyCase.put(name, set);
        });
    }

    public static Restrictions of(Map<String, String> values) {
        return new Restrictions(values.entrySet().stream()
                .map(each -> Element.of("", each.getKey(), each.getValue()))
                .toList());
    }

    Set<String> names() {
        return values.keySet();
    }

    /** Empty when the name is not restricted. */
    public List<String> values(String name) {
        return values.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return !values(name).isEmpty();
    }

    /** Whether a row may have this value. Letter case does not matter. */
    public boolean allows(String name, @Nullable Object value) {
        return allowed(name).test(value);
    }

    Predicate<@Nullable Object> allowed(String name) {
        Set<String> allowed = anyCase.getOrDefault(name, Set.of());
        return value -> allowed.isEmpty()
                || (value != null && allowed.contains(value.toString().strip()));
    }

    public List<Integer> numbers(String name) {
        return values(name).stream().map(value -> number(name, value)).toList();
    }

    /** The union of the values of a restriction that is a set of bits. */
    public int mask(String name, int ifAbsent) {
        return numbers(name).stream().reduce((left, right) -> left | right).orElse(ifAbsent);
    }

    private static int number(String name, String value) {
        Integer number = Ints.tryParse(value.strip());
        if (number == null) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    "The restriction " + name + " must be a whole number, not '" + value + "'.");
        }
        return number;
    }
}
