package org.lamina.xmla.command;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.xmla.xml.Element;

/** The children of an element of a command. To ignore one would do something other than the script says. */
final class Options {
    private final Element element;

    /** Refuses any child that is not known, unless it is empty and so asks for nothing. */
    Options(Element element, String... known) {
        this.element = element;
        Set<String> seen = new HashSet<>();
        for (Element child : element.children()) {
            if (!List.of(known).contains(child.name())) {
                checkEmpty(element, child);
            } else if (!seen.add(child.name())) {
                throw invalid(element.name() + " has more than one " + child.name() + ".");
            }
        }
    }

    static void checkEmpty(Element owner, Element option) {
        boolean optional = Set.of("Bindings", "ErrorConfiguration", "Locations", "Password", "DbStorageLocation")
                .contains(option.name());
        if (!optional || !option.children().isEmpty() || !option.text().isBlank()) {
            throw unsupported(owner, option.name());
        }
    }

    static LaminaException unsupported(Element owner, String option) {
        return invalid("The option " + option + " of " + owner.name() + " is not supported.");
    }

    static LaminaException invalid(String message) {
        return new LaminaException(ErrorCode.INVALID_REQUEST, message);
    }

    static boolean flag(String name, String value) {
        return switch (value.strip()) {
            case "true", "True", "1" -> true;
            case "false", "False", "0" -> false;
            default -> throw invalid(name + " must be true or false, not '" + value + "'.");
        };
    }

    Element child(String name) {
        return element.child(name).orElseThrow(() -> missing(name));
    }

    /** An empty value is refused, since an id that a script failed to fill in would widen its command. */
    Optional<String> optional(String name) {
        Optional<String> value = element.child(name).map(child -> child.text().strip());
        if (value.filter(String::isEmpty).isPresent()) {
            throw invalid("The " + name + " of " + element.name() + " is empty.");
        }
        return value;
    }

    String text(String name) {
        return optional(name).orElseThrow(() -> missing(name));
    }

    boolean flag(String name, boolean byDefault) {
        return optional(name).map(value -> flag(name, value)).orElse(byDefault);
    }

    /** Refuses an option that has any other value than these. */
    void allow(String name, String... values) {
        optional(name).filter(value -> !List.of(values).contains(value)).ifPresent(value -> {
            throw unsupported(element, name + "=" + value);
        });
    }

    private LaminaException missing(String name) {
        return invalid(element.name() + " needs the element " + name + ".");
    }
}
