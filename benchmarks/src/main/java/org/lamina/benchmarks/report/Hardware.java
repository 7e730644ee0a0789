package org.lamina.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The machine that figures were measured on. */
public final class Hardware {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

    private Hardware() {}

    public static String describe() throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d cores of %s, %.0f GB of memory, %s, Java %s",
                Runtime.getRuntime().availableProcessors(),
                processorName().orElse(system.getArch()),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                System.getProperty("java.version"));
    }

    private static Optional<String> processorName() throws IOException {
        if (!Files.isReadable(CPU_INFO)) {
            return Optional.empty();
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
