package org.lamina.xmla.discover;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.lamina.xmla.rowset.Restrictions;
import org.lamina.xmla.rowset.Rowset;
import org.lamina.xmla.xml.XsdType;

/** MDSCHEMA_MEMBERS. Rows are made as they are written, so a level of any size needs no memory of its own. */
final class MemberRowset {
    private MemberRowset() {}

    static Rowset<Discovery, MemberRow> rowset() {
        return CubeRow.<MemberRow>rowset(
                        "MDSCHEMA_MEMBERS",
                        OleDb.firstGuid("C8B522DE"),
                        "The members of each hierarchy.",
                        row -> row.level().cube(),
                        (cube, given) -> cube.hierarchies(given).flatMap(hierarchy -> rows(hierarchy, given)))
                .text(
                        "DIMENSION_UNIQUE_NAME",
                        row -> row.level().hierarchy().dimension().uniqueName())
                .text("HIERARCHY_UNIQUE_NAME", row -> row.level().hierarchy().uniqueName())
                .text("LEVEL_UNIQUE_NAME", row -> row.level().uniqueName())
                .column("LEVEL_NUMBER", XsdType.UNSIGNED_INT, row -> row.level().number())
                .column("MEMBER_ORDINAL", XsdType.UNSIGNED_INT, MemberRow::ordinal)
                .text("MEMBER_NAME", MemberRow::name)
                .text("MEMBER_UNIQUE_NAME", MemberRow::uniqueName)
                .column("MEMBER_TYPE", XsdType.INT, MemberRow::type)
                .unused(XsdType.UUID, "MEMBER_GUID")
                .text("MEMBER_CAPTION", MemberRow::caption)
                .column("CHILDREN_CARDINALITY", XsdType.UNSIGNED_INT, MemberRow::childCount)
                .column("PARENT_LEVEL", XsdType.UNSIGNED_INT, MemberRow::parentLevel)
                .text("PARENT_UNIQUE_NAME", MemberRow::parentUniqueName)
                .column("PARENT_COUNT", XsdType.UNSIGNED_INT, row -> row.parentUniqueName() == null ? 0 : 1)
                .text(
                        "DESCRIPTION",
                        row -> row instanceof MemberRow.Defined defined
                                ? defined.presentation().description().orElse(null)
                                : null)
                .text("EXPRESSION", row -> row instanceof MemberRow.Defined defined ? defined.expression() : null)
                .text("MEMBER_KEY", MemberRow::key)
                .flag("IS_PLACEHOLDERMEMBER", row -> false)
                .flag(
                        "IS_DATAMEMBER",
                        row -> row instanceof MemberRow.Stored stored
                                && stored.id() >= stored.members().size())
                .column(
                        "SCOPE",
                        XsdType.INT,
                        row -> row instanceof MemberRow.Defined defined && row.type() == MemberRow.FORMULA
                                ? defined.scope()
                                : null)
                // Not one of Analysis Services', so it comes last. olap4j places parent-child members by it.
                .column("DEPTH", XsdType.INT, MemberRow::depth)
                .restrictBy(
                        "DIMENSION_UNIQUE_NAME",
                        "HIERARCHY_UNIQUE_NAME",
                        "LEVEL_UNIQUE_NAME",
                        "LEVEL_NUMBER",
                        "MEMBER_NAME")
                .restrictInSource("MEMBER_UNIQUE_NAME", XsdType.STRING)
                .restrictBy("MEMBER_CAPTION", "MEMBER_TYPE")
                .restrictInSource("TREE_OP", XsdType.INT)
                .restrictByCubeSource()
                .restrictBy("SCOPE")
                .build();
    }

    private static Stream<MemberRow> rows(HierarchyRow hierarchy, Restrictions given) {
        MemberTree tree = new MemberTree(hierarchy);
        int operations = given.mask("TREE_OP", MemberTree.SELF);
        List<String> names = given.values("MEMBER_UNIQUE_NAME");
        if (!names.isEmpty()) {
            Stream<MemberRow> relatives = tree.named().flatMap(member -> tree.relatives(member, operations));
            Set<Integer> seen = new HashSet<>();
            return names.size() == 1 ? relatives : relatives.filter(member -> seen.add(member.ordinal()));
        }
        Stream<MemberRow> listed = given.has("LEVEL_UNIQUE_NAME") || given.has("LEVEL_NUMBER")
                ? hierarchy.levels().stream()
                        .filter(level -> given.allows("LEVEL_UNIQUE_NAME", level.uniqueName())
                                && given.allows("LEVEL_NUMBER", level.number()))
                        .flatMap(tree::at)
                : tree.all();
        return listed.filter(MemberRow::isVisible);
    }
}
