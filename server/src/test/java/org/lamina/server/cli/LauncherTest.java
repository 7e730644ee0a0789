package org.lamina.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a tiny checkout, with scripts in place of Maven and Java that say how they were called. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(60)
class LauncherTest {
    private Path checkout;
    private Path tools;
    private Path source;

    @BeforeEach
    void checkOut(@TempDir Path folder) throws IOException {
        checkout = folder.resolve("my checkout");
        tools = Files.createDirectories(folder.resolve("bin"));
        source = Files.createDirectories(checkout.resolve("server/src/main")).resolve("Main.java");
        for (Path file : List.of(
                source, checkout.resolve("pom.xml"), checkout.resolve("server/pom.xml"), checkout.resolve(".mvn"))) {
            Files.createFile(file);
        }
        Files.copy(Path.of("../lamina"), checkout.resolve("lamina"), StandardCopyOption.COPY_ATTRIBUTES);
        Files.createSymbolicLink(tools.resolve("lamina"), checkout.resolve("lamina"));
        script("mvn", """
                [ ! -f broken ] || exit 1
                echo built >>builds
                mkdir -p server/target/launcher
                touch server/target/launcher/lamina-server-1.jar library.jar
                printf %s "$PWD/library.jar" >server/target/launcher/libraries.txt
                """);
        script("java", """
                case "$*" in *-XX:AOTCacheOutput*) exit 1 ;; esac
                printf '%s\\n' "pid $$" "$@"
                """);
    }

    @Test
    void becomesTheJvmWithItsArgumentsAndOptions() throws Exception {
        Process launcher = launch("sql", "SELECT * FROM  t");
        assertThat(launcher.inputReader(UTF_8).lines())
                .startsWith("pid " + launcher.pid())
                .contains("-Xmx1g", "-XX:+UseG1GC", "-Dpattern=*")
                .doesNotContain("-XX:+UseParallelGC")
                .endsWith(Main.class.getName(), "sql", "SELECT * FROM  t");
    }

    @Test
    void buildsOnceForCommandsThatStartTogetherAndAgainAfterAChange() throws Exception {
        for (Process launcher : List.of(launch("runs"), launch("runs"))) {
            assertThat(launcher.waitFor()).isZero();
        }
        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(1);
        Files.setLastModifiedTime(checkout.resolve("target/launcher/server/built"), FileTime.fromMillis(0));
        assertThat(launch("runs").waitFor()).isZero();
        assertThat(Files.readAllLines(checkout.resolve("builds"))).hasSize(2);
    }

    @Test
    void neverRunsOldCodeAfterAFailedBuild() throws Exception {
        assertThat(launch("runs").waitFor()).isZero();
        Files.createFile(checkout.resolve("broken"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
        Process launcher = launch("runs");
        assertThat(launcher.waitFor()).isEqualTo(1);
        assertThat(launcher.getInputStream()).isEmpty();
    }

    private Process launch(String... arguments) throws IOException {
        ProcessBuilder launcher =
                new ProcessBuilder(Lists.asList(tools.resolve("lamina").toString(), arguments));
        launcher.environment().remove("JAVA_HOME");
        launcher.environment().put("PATH", tools + File.pathSeparator + System.getenv("PATH"));
        launcher.environment().put("JAVA_OPTS", "-Xmx1g -XX:+UseG1GC -Dpattern=*");
        return launcher.start();
    }

    private void script(String name, String text) throws IOException {
        assertThat(Files.writeString(tools.resolve(name), "#!/bin/sh\n" + text)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }
}
