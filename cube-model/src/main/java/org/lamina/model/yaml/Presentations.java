package org.lamina.model.yaml;

import java.util.List;
import java.util.stream.Stream;
import org.lamina.model.cube.Presentation;

/** The keys that say how tools show something, which most parts of a cube may have. */
final class Presentations {
    private static final List<String> KEYS = List.of("title", "description", "folder", "visible");

    private Presentations() {}

    static List<String> with(String... keys) {
        return Stream.concat(Stream.of(keys), KEYS.stream()).toList();
    }

    static Presentation read(Section section) {
        return read(section, Presentation.PLAIN);
    }

    static Presentation read(Section section, Presentation inherited) {
        return new Presentation(
                section.text("title").or(inherited::caption),
                section.text("description").or(inherited::description),
                section.text("folder").or(inherited::folder),
                section.flag("visible", inherited.visible()));
    }
}
