package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.Names;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A mapping to be written as YAML. Its values are texts, numbers, truth values, lists and other mappings. */
final class Yaml {
    private static final int WIDTH = 120;
    /** Anything shorter goes on one line. */
    private static final int SHORT = 80;

    private final Map<String, Object> entries = new LinkedHashMap<>();

    Yaml put(String key, Object value) {
        entries.put(key, value);
        return this;
    }

    /** Adds an entry under a name that the schema chose. */
    void add(String name, Object value) {
        if (Names.find(entries.keySet(), key -> key, name).isPresent()) {
            throw new NotCarried("another has the name '" + name + "' already");
        }
        entries.put(name, value);
    }

    Yaml putIfPresent(String key, Optional<?> value) {
        value.ifPresent(present -> entries.put(key, present));
        return this;
    }

    Yaml putUnlessEmpty(String key, Yaml value) {
        return value.entries.isEmpty() ? this : put(key, value);
    }

    Yaml putAll(Yaml other) {
        entries.putAll(other.entries);
        return this;
    }

    /** Copies how tools are to show an element. */
    Yaml present(XmlElement element) {
        putIfPresent("title", element.find("caption")).putIfPresent("description", element.find("description"));
        return element.is("visible", "false") ? put("visible", false) : this;
    }

    List<String> keys() {
        return List.copyOf(entries.keySet());
    }

    String text() {
        DumpSettings settings = DumpSettings.builder()
                .setWidth(WIDTH)
                .setSplitLines(false)
                .setIndicatorIndent(2)
                .setIndentWithIndicator(true)
                .build();
        return new Present(settings)
                .emitToString(new Serialize(settings).serializeOne(node(this)).iterator());
    }

    @Override
    public String toString() {
        return entries.toString();
    }

    private static Node node(Object value) {
        String plain = value.toString();
        FlowStyle style = plain.length() <= SHORT && !plain.contains("\n") ? FlowStyle.FLOW : FlowStyle.BLOCK;
        if (value instanceof Yaml mapping) {
            List<NodeTuple> tuples = new ArrayList<>();
            mapping.entries.forEach((key, entry) -> tuples.add(new NodeTuple(node(key), node(entry))));
            return new MappingNode(Tag.MAP, tuples, style);
        }
        if (value instanceof List<?> list) {
            return new SequenceNode(Tag.SEQ, list.stream().map(Yaml::node).toList(), style);
        }
        Tag tag = value instanceof Boolean ? Tag.BOOL : value instanceof Integer ? Tag.INT : Tag.STR;
        ScalarStyle quoting = plain.contains("\n")
                ? ScalarStyle.LITERAL
                : plain.equals("~") ? ScalarStyle.SINGLE_QUOTED : ScalarStyle.PLAIN;
        return new ScalarNode(tag, plain, quoting);
    }
}
