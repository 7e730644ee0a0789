package org.lamina.benchmarks.soak;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.lamina.benchmarks.peer.ChildJvm;
import org.lamina.benchmarks.peer.Folders;

/** Starts {@link Worker} processes as fast as Java can. */
final class Workers {
    private final Path folder;
    private final List<String> arguments;
    private final Path archive;

    Workers(Path folder, Path data, Path incoming) {
        this.folder = folder;
        this.arguments = List.of(data.toString(), incoming.toString());
        this.archive = folder.resolve("worker-classes.jsa");
    }

    /** Lets one worker carry out the steps undisturbed, and record the classes that later ones will need. */
    void rehearse(List<Step> steps) throws IOException, InterruptedException {
        // Java records classes only if they all come from jars.
        boolean onlyJars = Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getProperty("java.class.path"))
                .allMatch(entry -> entry.endsWith(".jar"));
        try (ChildJvm worker = start("Rehearsal", onlyJars ? "-XX:ArchiveClassesAtExit=" + archive : "-Xshare:auto")) {
            worker.writeLine(Worker.OPEN);
            for (Step step : steps) {
                worker.writeLine(step.toLine());
            }
            worker.awaitSuccess();
        }
    }

    /** Only one worker of a name may run at a time. */
    ChildJvm start(String name) throws IOException {
        return start(name, Files.exists(archive) ? "-XX:SharedArchiveFile=" + archive : "-Xshare:auto");
    }

    private ChildJvm start(String name, String archiveOption) throws IOException {
        List<String> options = List.of(
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                archiveOption,
                // Without the launcher, the SQLite driver unpacks its library, which a killed process would leave
                // behind.
                "-Djava.io.tmpdir=" + Folders.fresh(folder.resolve(name + "-tmp")));
        return new ChildJvm(options, Worker.class, arguments, folder.resolve(name + ".log"));
    }
}
