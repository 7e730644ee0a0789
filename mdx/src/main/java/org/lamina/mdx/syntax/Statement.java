package org.lamina.mdx.syntax;

import java.util.List;

/** A whole statement as it was written. */
public sealed interface Statement {
    record Query(List<Definition> definitions, Select select, List<Segment> cellProperties) implements Statement {
        public Query {
            definitions = List.copyOf(definitions);
            cellProperties = List.copyOf(cellProperties);
        }
    }

    record DrillThrough(Query query, long maxRows, List<Node> returned) implements Statement {
        public DrillThrough {
            returned = List.copyOf(returned);
        }
    }

    /** Each definition's name starts with its cube. */
    record Create(List<Definition> definitions) implements Statement {
        public Create {
            definitions = List.copyOf(definitions);
        }
    }

    /** Each name starts with its cube. */
    record Drop(boolean members, List<Node.Path> names) implements Statement {
        public Drop {
            names = List.copyOf(names);
        }
    }

    record Refresh(Segment cube) implements Statement {}
}
