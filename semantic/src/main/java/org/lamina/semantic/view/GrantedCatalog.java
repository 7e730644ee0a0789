package org.lamina.semantic.view;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.lamina.engine.Engine;
import org.lamina.engine.query.QueryContext;
import org.lamina.model.Model;
import org.lamina.model.Names;
import org.lamina.model.cube.CubeDefinition;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.model.role.CubeGrant;
import org.lamina.model.role.Role;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.semantic.CubeView;
import org.lamina.semantic.member.Derived;

/** The cubes of a snapshot that a role is granted. */
public final class GrantedCatalog implements Catalog {
    private final QueryContext context;
    private final Optional<Role> role;
    private final List<CubeView> cubes = new ArrayList<>();

    public GrantedCatalog(Engine engine, QueryContext context, Derived derived, CellCache cells, Access access) {
        this.context = context;
        Model model = context.snapshot().model();
        this.role = access.role()
                .map(name -> Names.find(model.roles(), Role::name, name)
                        .orElseThrow(() -> new LaminaException(
                                ErrorCode.INVALID_REQUEST,
                                "The model has no role '" + name + "'."
                                        + Suggestions.didYouMean(
                                                name,
                                                model.roles().stream()
                                                        .map(Role::name)
                                                        .toList()))));
        for (CubeDefinition cube : model.allCubes()) {
            grant(cube).ifPresent(grant -> cubes.add(new GrantedCube(cube, grant, engine, context, derived, cells)));
        }
    }

    @Override
    public Model model() {
        return context.snapshot().model();
    }

    @Override
    public QueryContext context() {
        return context;
    }

    @Override
    public List<CubeView> cubes() {
        return Collections.unmodifiableList(cubes);
    }

    @Override
    public boolean seesTables() {
        return model().allCubes().stream()
                .allMatch(cube -> grant(cube).filter(CubeGrant::isWhole).isPresent());
    }

    private Optional<CubeGrant> grant(CubeDefinition cube) {
        return role.isPresent() ? role.get().grant(cube.name()) : Optional.of(CubeGrant.whole(cube.name()));
    }
}
