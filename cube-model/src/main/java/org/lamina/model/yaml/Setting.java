package org.lamina.model.yaml;

import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.lamina.model.Names;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A value of the YAML document, with the key that it stands under. Scalars stay the text that was written. */
final class Setting {
    private static final String MERGE_KEY = "<<";
    private static final Set<String> NO_VALUE = Set.of("", "~", "null");
    private static final int MAX_ALIASES = 10_000;
    private static final int MAX_MERGES = 100;

    private final Path file;
    private final String name;
    private final Node key;
    private final Node value;

    private Setting(Path file, String name, Node key, Node value) {
        this.file = file;
        this.name = name;
        this.key = key;
        this.value = value;
    }

    static Setting parse(Path file, String text) {
        LoadSettings settings =
                LoadSettings.builder().setMaxAliasesForCollections(MAX_ALIASES).build();
        try {
            Node root = new Compose(settings)
                    .composeString(text)
                    .orElseThrow(() -> mistake(file, Optional.empty(), "The model is empty."));
            return new Setting(file, "model", root, root);
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            // What looks like an alias may be a password.
            String problem = String.valueOf(e.getProblem())
                    .replaceFirst("(undefined alias).*", "$1. Put a value that starts with * in quotes");
            throw mistake(file, e.getProblemMark(), "This is not valid YAML: " + context + problem + ".");
        } catch (StackOverflowError e) {
            throw mistake(file, Optional.empty(), "The model's lists and mappings are nested too deeply.");
        } catch (YamlEngineException | NumberFormatException e) {
            throw mistake(file, Optional.empty(), "This is not valid YAML: " + e.getMessage());
        }
    }

    String name() {
        return name;
    }

    boolean isMapping() {
        return value instanceof MappingNode;
    }

    boolean isList() {
        return value instanceof SequenceNode;
    }

    boolean isBlank() {
        return value instanceof ScalarNode scalar && scalar.isPlain() && NO_VALUE.contains(scalar.getValue());
    }

    String text() {
        if (isBlank()) {
            throw mistake("'" + name + "' needs a value. Put one that starts with # in quotes.");
        }
        if (value instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw mistake("'" + name + "' needs a single value. Put one that starts with [ or { in quotes.");
    }

    /** The text, which has to be one of the given names of that kind of thing. */
    String oneOf(String kind, Collection<String> valid) {
        return among(text(), kind, valid);
    }

    /** The key, which has to be one of the given names. */
    String nameOneOf(String kind, Collection<String> valid) {
        return among(name, kind, valid);
    }

    /** Whether this is a mapping with that key. */
    boolean has(String entry) {
        return isMapping() && entries().containsKey(entry);
    }

    boolean flag() {
        return oneOf("truth value", List.of("true", "false")).equals("true");
    }

    int wholeNumber(int least, int most) {
        if (text().matches("-?[0-9]{1,10}")) {
            long number = Long.parseLong(text());
            if (number >= least && number <= most) {
                return (int) number;
            }
        }
        throw mistake("'" + name + "' needs a whole number from " + least + " to " + most + ", not '" + text() + "'.");
    }

    /** The items of a list. A single value stands for a list of one. */
    List<Setting> items() {
        if (value instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Setting(file, name, item, item))
                    .toList();
        }
        return List.of(this);
    }

    /** A mapping that may have only the given keys. */
    Section section(String... keys) {
        return section(List.of(keys));
    }

    Section section(List<String> keys) {
        return new Section(this, entries(), keys);
    }

    /** A mapping whose keys are names that the user chose. Queries ignore letter case, so they must differ by more. */
    List<Setting> named() {
        Map<String, Setting> byFoldedName = new LinkedHashMap<>();
        for (Setting entry : entries().values()) {
            if (entry.name.isBlank()) {
                throw entry.mistake("A name under '" + name + "' is empty.");
            }
            Setting other = byFoldedName.put(Names.fold(entry.name), entry);
            if (other != null) {
                throw entry.mistake("'" + entry.name + "' and '" + other.name + "' differ only in letter case.");
            }
        }
        return List.copyOf(byFoldedName.values());
    }

    /** Runs a step whose failure is a mistake in this setting. */
    <T> T check(Supplier<T> step) {
        try {
            return step.get();
        } catch (LaminaException | IllegalArgumentException | DateTimeException e) {
            throw mistake(String.valueOf(e.getMessage()));
        }
    }

    /** Where the value starts in the document, in code points. */
    int offset() {
        return value.getStartMark().orElseThrow().getIndex();
    }

    /** The document with another text as this value, and with its lines where they were. */
    String rewrite(String document, String text) {
        int start = document.offsetByCodePoints(0, offset());
        int end =
                document.offsetByCodePoints(0, value.getEndMark().orElseThrow().getIndex());
        String anchor =
                value.getAnchor().map(named -> "&" + named.getValue() + " ").orElse("");
        String lineEnds = document.substring(start, end).replaceAll("[^\\n]", "");
        return document.substring(0, start) + anchor + "'" + text.replace("'", "''") + "'" + lineEnds
                + document.substring(end);
    }

    LaminaException mistake(String problem) {
        return mistake(file, key.getStartMark(), problem);
    }

    private String among(String given, String kind, Collection<String> valid) {
        if (!valid.contains(given)) {
            throw mistake("There is no " + kind + " '" + given + "'." + Suggestions.didYouMean(given, valid));
        }
        return given;
    }

    private Map<String, Setting> entries() {
        Map<String, Setting> entries = new LinkedHashMap<>();
        collect(entries, new ArrayList<>());
        return entries;
    }

    /** Adds this mapping's entries over those that it takes from others with {@code <<}. */
    private void collect(Map<String, Setting> entries, List<Node> merged) {
        if (!(value instanceof MappingNode mapping)) {
            throw mistake("'" + name + "' needs keys with values, as in {key: value}.");
        }
        merged.add(mapping);
        if (merged.size() > MAX_MERGES) {
            throw mistake("A mapping merges itself, or more than " + MAX_MERGES + " others.");
        }
        Map<String, Setting> own = new LinkedHashMap<>();
        for (NodeTuple tuple : mapping.getValue()) {
            Setting entry = entry(tuple);
            if (own.put(entry.name, entry) != null) {
                throw entry.mistake("'" + entry.name + "' appears twice under '" + name + "'.");
            }
        }
        Setting merge = own.remove(MERGE_KEY);
        if (merge != null) {
            Map<String, Setting> inherited = new LinkedHashMap<>();
            for (Setting source : merge.items()) {
                Map<String, Setting> fromSource = new LinkedHashMap<>();
                source.collect(fromSource, merged);
                fromSource.forEach(inherited::putIfAbsent);
            }
            entries.putAll(inherited);
        }
        entries.putAll(own);
    }

    private Setting entry(NodeTuple tuple) {
        if (tuple.getKeyNode() instanceof ScalarNode scalar) {
            return new Setting(file, scalar.getValue(), scalar, tuple.getValueNode());
        }
        throw mistake(file, tuple.getKeyNode().getStartMark(), "A key has to be a name. Put it in quotes.");
    }

    private static LaminaException mistake(Path file, Optional<Mark> mark, String problem) {
        int line = mark.map(Mark::getLine).orElse(0) + 1;
        return new LaminaException(ErrorCode.INVALID_MODEL, file + ", line " + line + ": " + problem);
    }
}
