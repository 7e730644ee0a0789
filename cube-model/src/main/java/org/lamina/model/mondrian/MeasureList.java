package org.lamina.model.mondrian;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lamina.model.Names;

/** A cube's measures, in the order in which Mondrian lists them: stored before calculated, unless one has an ordinal. */
final class MeasureList {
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

    Yaml yaml() {
        List<Entry> usual = entries.stream()
                .sorted(Comparator.comparing(Entry::isCalculated))
                .toList();
        Yaml yaml = new Yaml();
        IntStream.range(0, usual.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        index -> usual.get(index).ordinal().orElse(index)))
                .forEach(index ->
                        yaml.put(usual.get(index).name(), usual.get(index).yaml()));
        return yaml;
    }
}
