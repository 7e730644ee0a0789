package org.lamina.xmla.discover;

import com.google.common.base.Suppliers;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lamina.mdx.MdxService;
import org.lamina.mdx.MdxSession;
import org.lamina.semantic.Access;
import org.lamina.semantic.Catalog;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.session.Sessions;

/**
 * What the rows of one Discover are read from.
 *
 * @param catalog empty while the store has no model
 */
public record Discovery(
        RequestProperties properties,
        Optional<Catalog> catalog,
        MdxService mdx,
        MdxSession session,
        Access access,
        Supplier<Sessions.Overview> overview) {
    public Discovery {
        overview = Suppliers.memoize(overview::get);
    }

    /** When the snapshot was committed, in UTC, so that it never goes back when clocks do. */
    public static LocalDateTime lastUpdate(Catalog catalog) {
        return LocalDateTime.ofInstant(catalog.context().snapshot().commit().committedAt(), ZoneOffset.UTC);
    }

    Sessions.Overview activity() {
        return overview.get();
    }

    Stream<Catalog> catalogs() {
        return catalog.stream();
    }

    Stream<CubeRow> cubes(Restrictions given) {
        return catalogs()
                .filter(each -> given.allows("CATALOG_NAME", each.model().name())
                        && given.allows("SCHEMA_NAME", each.model().name()))
                .flatMap(each -> each.cubes().stream()
                        .filter(cube -> given.allows("CUBE_NAME", cube.name()))
                        .map(cube -> new CubeRow(
                                each,
                                cube,
                                Suppliers.memoize(() -> mdx.calculations(each, cube.name(), session)),
                                Suppliers.memoize(() ->
                                        mdx.members(each, cube.name(), session, given.values("MEMBER_UNIQUE_NAME"))))));
    }
}
