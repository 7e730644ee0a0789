package org.lamina.benchmarks.ssb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.stream.Collectors;

/** The benchmark as a Lamina model. */
public final class SsbModel {
    private SsbModel() {}

    /** With {@code keyed}, lineorder has its primary key, so loads look for the rows that they replace. */
    public static String yaml(boolean keyed) throws IOException {
        StringBuilder yaml = new StringBuilder("name: SSB\ntables:\n");
        for (SsbTable dimension : SsbTable.DIMENSIONS) {
            yaml.append(table(dimension))
                    .append("    key: " + dimension.columnNames().get(0) + "\n");
        }
        yaml.append(table(SsbTable.LINEORDER))
                .append(keyed ? "    key: [lo_orderkey, lo_linenumber]\n" : "")
                .append(
                        "    references: {lo_orderdate: dates, lo_custkey: customer, lo_suppkey: supplier, lo_partkey: part}\n")
                .append("    partition: lo_orderdate.d_day\n")
                .append(Resources.toString(Resources.getResource(SsbModel.class, "cubes.yaml"), UTF_8))
                .append("    aggregates:\n");
        for (Summary summary : Summary.values()) {
            yaml.append("      - " + summary.levels() + "\n");
        }
        return yaml.toString();
    }

    private static String table(SsbTable table) {
        return table.columns().stream()
                .map(column -> "      " + column.replace(" ", ": ") + "\n")
                .collect(Collectors.joining("", "  " + table.tableName() + ":\n    columns:\n", ""));
    }
}
