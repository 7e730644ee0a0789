package org.lamina.model.mondrian;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.model.Names;

/** Carries over roles. Where a grant cannot be carried over exactly, the role loses the cube: it never sees more. */
final class RoleImport {
    private static final String ALL = "all";

    private final Map<String, ImportedCube> cubes;
    private final Notes notes;
    /** For each role and cube, {@link #ALL} or the limits. */
    private final Map<String, Map<String, Object>> roles = new LinkedHashMap<>();

    RoleImport(Map<String, ImportedCube> cubes, Notes notes) {
        this.cubes = cubes;
        this.notes = notes;
    }

    Yaml read(XmlElement schema) {
        Yaml all = new Yaml();
        for (XmlElement role : schema.children("Role")) {
            notes.attempt(role, () -> {
                Map<String, Object> grants =
                        role.child("Union").map(this::union).orElseGet(() -> grants(role));
                Yaml yaml = new Yaml();
                grants.forEach(yaml::put);
                all.add(role.name(), new Yaml().put("cubes", yaml));
                roles.put(role.name(), grants);
            });
        }
        return all;
    }

    private Map<String, Object> grants(XmlElement role) {
        Map<String, Object> grants = new LinkedHashMap<>();
        for (XmlElement schemaGrant : role.children("SchemaGrant")) {
            if (schemaGrant.is("access", ALL)) {
                cubes.keySet().forEach(cube -> grants.put(cube, ALL));
            }
            for (XmlElement grant : schemaGrant.children("CubeGrant")) {
                Optional<ImportedCube> cube = Names.find(cubes.values(), ImportedCube::name, grant.get("cube"));
                cube.ifPresent(known -> grants.remove(known.name()));
                if (!grant.is("access", "none")) {
                    notes.attempt(grant, () -> {
                        ImportedCube known =
                                cube.orElseThrow(() -> new NotCarried("the cube " + grant.get("cube") + " is missing"));
                        grants.put(
                                known.name(),
                                new CubeGrantImport(known)
                                        .read(grant)
                                        .<Object>map(limits -> limits)
                                        .orElse(ALL));
                    });
                }
            }
        }
        return grants;
    }

    private Map<String, Object> union(XmlElement union) {
        List<Map<String, Object>> used = union.children("RoleUsage").stream()
                .map(usage -> Optional.ofNullable(roles.get(usage.get("roleName")))
                        .orElseThrow(() -> new NotCarried("the role " + usage.get("roleName") + " is missing")))
                .toList();
        Map<String, Object> grants = new LinkedHashMap<>();
        for (String cube : cubes.keySet()) {
            List<Object> given = used.stream()
                    .flatMap(role -> Stream.ofNullable(role.get(cube)))
                    .distinct()
                    .toList();
            if (given.contains(ALL) || given.size() == 1) {
                grants.put(cube, given.contains(ALL) ? ALL : given.get(0));
            } else if (!given.isEmpty()) {
                notes.add(
                        union,
                        "several of its roles limit cube " + cube
                                + ", so it is not granted. Write the joint limits into the model.");
            }
        }
        return grants;
    }
}
