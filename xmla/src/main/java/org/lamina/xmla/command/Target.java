package org.lamina.xmla.command;

/** An object that a command acts on, by the ids that the caller wrote. Nothing says that it exists. */
public sealed interface Target {
    String database();

    record Database(String database) implements Target {}

    record Dimension(String database, String dimension) implements Target {}

    record Cube(String database, String cube) implements Target {}

    record MeasureGroup(String database, String cube, String measureGroup) implements Target {}

    record Partition(String database, String cube, String measureGroup, String partition) implements Target {
        public MeasureGroup parent() {
            return new MeasureGroup(database, cube, measureGroup);
        }
    }
}
