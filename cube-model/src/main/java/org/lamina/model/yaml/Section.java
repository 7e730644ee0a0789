package org.lamina.model.yaml;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.error.Suggestions;

/** A mapping with a fixed set of keys. Any other key is a mistake. */
final class Section {
    private final Setting owner;
    private final Map<String, Setting> entries;

    Section(Setting owner, Map<String, Setting> entries, List<String> keys) {
        this.owner = owner;
        this.entries = entries;
        for (Setting entry : entries.values()) {
            if (!keys.contains(entry.name())) {
                String advice = entry.isBlank() && !entry.name().matches("\\w+")
                        ? " Inside { }, put a value that has a comma in quotes."
                        : Suggestions.didYouMean(entry.name(), keys);
                throw entry.mistake("Unknown key '" + entry.name() + "' under '" + owner.name() + "'." + advice);
            }
        }
    }

    Optional<Setting> find(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    Setting get(String key) {
        return find(key).orElseThrow(() -> owner.mistake("'" + owner.name() + "' needs the key '" + key + "'."));
    }

    Optional<String> text(String key) {
        return find(key).map(Setting::text);
    }

    boolean flag(String key, boolean unlessGiven) {
        return find(key).map(Setting::flag).orElse(unlessGiven);
    }

    /** One of an enum's constants, spelled in lower case. */
    <E extends Enum<E>> E choice(String key, E unlessGiven) {
        List<E> constants = List.of(unlessGiven.getDeclaringClass().getEnumConstants());
        List<String> names = constants.stream()
                .map(each -> each.name().toLowerCase(Locale.ROOT))
                .toList();
        return find(key)
                .map(setting -> constants.get(names.indexOf(setting.oneOf("choice", names))))
                .orElse(unlessGiven);
    }

    List<String> texts(String key) {
        return items(key).stream().map(Setting::text).toList();
    }

    /** The entries of a mapping of names, which may be left out. */
    List<Setting> named(String key) {
        return find(key)
                .filter(setting -> !setting.isBlank())
                .map(Setting::named)
                .orElse(List.of());
    }

    /** The items of a list, which may be left out. */
    List<Setting> items(String key) {
        return find(key).map(Setting::items).orElse(List.of());
    }

    /** The entry under whichever one of these keys is there. */
    Setting exactlyOne(List<String> keys) {
        List<Setting> present = keys.stream().flatMap(key -> find(key).stream()).toList();
        if (present.size() != 1) {
            throw owner.mistake("'" + owner.name() + "' needs exactly one of: " + String.join(", ", keys) + ".");
        }
        return present.get(0);
    }

    /** Refuses keys that mean nothing beside another. */
    void forbid(Setting chosen, String... keys) {
        forbid("'" + chosen.name() + "'", keys);
    }

    void forbid(String circumstance, String... keys) {
        for (String key : keys) {
            Setting entry = entries.get(key);
            if (entry != null) {
                throw entry.mistake("'" + key + "' does not go with " + circumstance + ".");
            }
        }
    }
}
