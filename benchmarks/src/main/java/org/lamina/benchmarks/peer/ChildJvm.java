package org.lamina.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.lamina.benchmarks.BenchmarkFailure;

/** A Java process on this one's class path. It is killed when closed, or when this process ends. */
public final class ChildJvm implements AutoCloseable {
    private final Process process;
    private final BufferedReader output;
    private final Path errors;
    private final Thread killAtExit;

    /** What the process writes to standard error goes to the given file. */
    public ChildJvm(List<String> jvmOptions, Class<?> main, List<String> arguments, Path errors) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--enable-native-access=ALL-UNNAMED");
        command.addAll(List.of("--sun-misc-unsafe-memory-access=allow", "--add-opens=java.base/java.nio=ALL-UNNAMED"));
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(arguments);
        this.errors = errors;
        this.process =
                new ProcessBuilder(command).redirectError(errors.toFile()).start();
        this.output = process.inputReader(UTF_8);
        this.killAtExit = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(killAtExit);
    }

    public void writeLine(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** The next line of standard output. Fails if the process ends instead. */
    public String readLine() throws IOException, InterruptedException {
        String line = output.readLine();
        if (line == null) {
            throw failure(process.waitFor());
        }
        return line;
    }

    /** Whether the process goes on for so long without writing anything. */
    public boolean staysSilentFor(Duration time) throws IOException, InterruptedException {
        return !process.waitFor(time.toNanos(), TimeUnit.NANOSECONDS) && !output.ready();
    }

    /** Ends its input, waits for its end, and fails unless the status is 0. */
    public void awaitSuccess() throws IOException, InterruptedException {
        process.getOutputStream().close();
        output.transferTo(Writer.nullWriter());
        int status = process.waitFor();
        if (status != 0) {
            throw failure(status);
        }
    }

    /** Asks the process to end, as an administrator would, and gives it a while to. */
    public void stop() throws InterruptedException {
        process.destroy();
        process.waitFor(30, TimeUnit.SECONDS);
    }

    /** Ends the process with no chance to tidy up, as {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
        Runtime.getRuntime().removeShutdownHook(killAtExit);
    }

    private BenchmarkFailure failure(int status) throws IOException {
        return new BenchmarkFailure("A Lamina process ended with status " + status + ":\n" + Files.readString(errors));
    }
}
