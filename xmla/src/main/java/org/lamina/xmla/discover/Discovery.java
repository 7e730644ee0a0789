package org.lamina.xmla.discover;

import com.google.common.base.Suppliers;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.stream.Stream;
import org.lamina.mdx.MdxService;
import org.lamina.mdx.MdxSession;
import org.lamina.semantic.Catalog;
import org.lamina.xmla.property.RequestProperties;
import org.lamina.xmla.rowset.Restrictions;

/**
 * What the rows of one Discover are read from.
 *
 * @param catalog empty while the store has no model
 */
public record Discovery(RequestProperties properties, Optional<Catalog> catalog, MdxService mdx, MdxSession session) {
    /** When the snapshot was committed, in UTC, so that it never goes back when clocks do. */
    public static LocalDateTime lastUpdate(Catalog catalog) {
        return LocalDateTime.ofInstant(catalog.context().snapshot().commit().committedAt(), ZoneOffset.UTC);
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
                                each, cube, Suppliers.memoize(() -> mdx.calculations(each, cube.name(), session)))));
    }
}
