package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lamina.model.Names;

/** A cube's measures, stored before calculated. A calculated one keeps its ordinal as a property. */
final class MeasureList {
    private static final String FACT_COUNT = "Fact Count";

    private record Entry(String name, Yaml yaml, boolean isCalculated, OptionalInt ordinal) {}

    private final List<Entry> entries = new ArrayList<>();

    void add(String name, Yaml yaml, boolean isCalculated, OptionalInt ordinal) {
        if (Names.find(entries, Entry::name, name).isPresent()) {
            throw new NotCarried("another measure has the name '" + name + "' already");
        }
        entries.add(new Entry(name, yaml, isCalculated, ordinal));
    }

    /** Adds a measure of one of the cubes that a virtual cube combines. */
    void pick(String name, MeasureList from, Yaml yaml) {
        Entry original = Names.find(from.entries, Entry::name, name)
                .orElseThrow(() -> new NotCarried("its cube has no such measure"));
        add(original.name(), yaml, original.isCalculated(), OptionalInt.empty());
    }

    List<String> names() {
        return entries.stream().map(Entry::name).toList();
    }

    /** Mondrian gives this hidden measure to a cube that counts nothing, and queries can name it. */
    void addFactCount() {
        boolean counts = entries.stream().anyMatch(entry -> entry.yaml().keys().contains("count"));
        if (!entries.isEmpty()
                && !counts
                && Names.find(entries, Entry::name, FACT_COUNT).isEmpty()) {
            add(FACT_COUNT, new Yaml().put("count", "*").put("visible", false), false, OptionalInt.empty());
        }
    }

    /** Calculated measures stay in the order of their definitions, which AddCalculatedMembers follows. */
    Yaml yaml() {
        List<Entry> stored =
                entries.stream().filter(entry -> !entry.isCalculated()).toList();
        Yaml yaml = new Yaml();
        IntStream.range(0, stored.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        index -> stored.get(index).ordinal().orElse(index)))
                .forEach(index ->
                        yaml.put(stored.get(index).name(), stored.get(index).yaml()));
        entries.stream().filter(Entry::isCalculated).forEach(entry -> yaml.put(entry.name(), entry.yaml()));
        return yaml;
    }
}
