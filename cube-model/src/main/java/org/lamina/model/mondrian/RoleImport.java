package org.lamina.model.mondrian;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.Names;

/** Carries over roles. Where a grant cannot be carried over exactly, the role loses the cube: it never sees more. */
final class RoleImport {

    private final Map<String, ImportedCube> cubes;
    private final Notes notes;
    /** For each role and cube, the limits. */
    private final Map<String, Map<String, ImportedGrant>> roles = new LinkedHashMap<>();

    RoleImport(Map<String, ImportedCube> cubes, Notes notes) {
        this.cubes = cubes;
        this.notes = notes;
    }

    Yaml read(XmlElement schema) {
        Yaml all = new Yaml();
        for (XmlElement role : schema.children("Role")) {
            notes.attempt(role, () -> {
                Map<String, ImportedGrant> grants =
                        role.child("Union").map(this::union).orElseGet(() -> grants(role));
                Yaml yaml = new Yaml();
                grants.forEach((cube, grant) -> yaml.put(cube, grant.yaml()));
                all.add(role.name(), new Yaml().put("cubes", yaml));
                roles.put(role.name(), grants);
            });
        }
        return all;
    }

    private Map<String, ImportedGrant> grants(XmlElement role) {
        Map<String, ImportedGrant> grants = new LinkedHashMap<>();
        for (XmlElement schemaGrant : role.children("SchemaGrant")) {
            if (schemaGrant.is("access", "all")) {
                cubes.keySet().forEach(cube -> grants.put(cube, ImportedGrant.WHOLE));
            }
            for (XmlElement grant : schemaGrant.children("CubeGrant")) {
                Optional<ImportedCube> cube = Names.find(cubes.values(), ImportedCube::name, grant.get("cube"));
                cube.ifPresent(known -> grants.remove(known.name()));
                if (!grant.is("access", "none")) {
                    notes.attempt(grant, () -> {
                        ImportedCube known =
                                cube.orElseThrow(() -> new NotCarried("the cube " + grant.get("cube") + " is missing"));
                        grants.put(known.name(), new CubeGrantImport(known).read(grant));
                    });
                }
            }
        }
        return grants;
    }

    private Map<String, ImportedGrant> union(XmlElement union) {
        List<Map<String, ImportedGrant>> used = union.children("RoleUsage").stream()
                .map(usage -> Optional.ofNullable(roles.get(usage.get("roleName")))
                        .orElseThrow(() -> new NotCarried("the role " + usage.get("roleName") + " is missing")))
                .toList();
        Map<String, ImportedGrant> grants = new LinkedHashMap<>();
        for (String cube : cubes.keySet()) {
            try {
                used.stream()
                        .flatMap(role -> Stream.ofNullable(role.get(cube)))
                        .reduce(ImportedGrant::union)
                        .ifPresent(grant -> grants.put(cube, grant));
            } catch (NotCarried e) {
                notes.add(union, "cube " + cube + " is not granted, because " + e.getMessage() + ".");
            }
        }
        return grants;
    }
}
