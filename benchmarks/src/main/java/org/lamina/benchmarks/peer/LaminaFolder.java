package org.lamina.benchmarks.peer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.lamina.benchmarks.ssb.SsbData;
import org.lamina.benchmarks.ssb.SsbTable;
import org.lamina.server.cli.Main;

/** A Lamina data folder, worked on by the real {@code lamina} command: one process a call, each in a 1 GB heap. */
public record LaminaFolder(Path path) {
    private static final List<String> JVM_OPTIONS = List.of("-Xmx1g", "-XX:+UseParallelGC");

    public void run(String... arguments) throws IOException, InterruptedException {
        try (ChildJvm command = start(arguments)) {
            command.awaitSuccess();
        }
    }

    /** Deploys the model, loads the dimensions and the given order lines, and merges. */
    public void load(SsbData data, Path model, List<Path> orderLines) throws IOException, InterruptedException {
        run("deploy", model.toString());
        for (SsbTable dimension : SsbTable.DIMENSIONS) {
            load(dimension, data.files(dimension));
        }
        load(SsbTable.LINEORDER, orderLines);
        run("merge", SsbTable.LINEORDER.tableName());
    }

    public ServerProcess serve(String... options) throws IOException, InterruptedException {
        return new ServerProcess(start(Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(options))
                .toArray(String[]::new)));
    }

    private void load(SsbTable table, List<Path> files) throws IOException, InterruptedException {
        run(Stream.concat(Stream.of("load", table.tableName()), files.stream().map(Path::toString))
                .toArray(String[]::new));
    }

    private ChildJvm start(String... arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--data", path.toString()));
        return new ChildJvm(
                JVM_OPTIONS, Main.class, all, path.resolveSibling(path.getFileName() + "-" + arguments[0] + ".log"));
    }
}
