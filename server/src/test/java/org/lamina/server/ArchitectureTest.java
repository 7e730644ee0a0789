package org.lamina.server;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each module, and those that it may use. */
    private static final Map<String, List<String>> USES = Map.ofEntries(
            Map.entry("model", List.of()),
            Map.entry("store", List.of("model")),
            Map.entry("engine", List.of("model", "store")),
            Map.entry("semantic", List.of("model", "store", "engine")),
            Map.entry("mdx", List.of("model", "store", "engine", "semantic")),
            Map.entry("sql", List.of("model", "store", "engine", "semantic")),
            Map.entry("loader", List.of("model", "store", "engine", "sql")),
            Map.entry("operations", List.of("model", "store", "engine", "sql", "loader")),
            Map.entry("xmla", List.of("model", "store", "engine", "semantic", "mdx")),
            Map.entry("clients", List.of()),
            Map.entry(
                    "server",
                    List.of(
                            "model",
                            "store",
                            "engine",
                            "semantic",
                            "mdx",
                            "sql",
                            "loader",
                            "operations",
                            "xmla",
                            "clients")));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.lamina");

    @Test
    void modulesDependOneWay() {
        LayeredArchitecture modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : USES.keySet()) {
            modules = modules.layer(module).definedBy("org.lamina." + module + "..");
        }
        for (Map.Entry<String, List<String>> module : USES.entrySet()) {
            var layer = modules.whereLayer(module.getKey());
            modules = module.getValue().isEmpty()
                    ? layer.mayNotAccessAnyLayer()
                    : layer.mayOnlyAccessLayers(module.getValue().toArray(String[]::new));
        }
        modules.ensureAllClassesAreContainedInArchitecture().check(PRODUCT);
    }

    /** Other commands must not load Arrow, nor need the JVM option that it does. */
    @Test
    void onlyTheFlightPackageKnowsFlight() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.lamina.server.flight")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.arrow.flight..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheHttpPackageKnowsTheTransport() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.lamina.server.http")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(PRODUCT);
    }
}
