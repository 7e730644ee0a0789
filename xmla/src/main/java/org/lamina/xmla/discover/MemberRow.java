package org.lamina.xmla.discover;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.mdx.CubeCalculations;
import org.lamina.mdx.result.AxisMember;
import org.lamina.model.cube.Presentation;
import org.lamina.model.type.Values;
import org.lamina.semantic.Members;

/** A member, as MDSCHEMA_MEMBERS describes it. Two are equal when they are the same member. */
sealed interface MemberRow {
    int REGULAR = 1;
    int ALL = 2;
    int MEASURE = 3;
    int FORMULA = 4;

    LevelRow level();

    int ordinal();

    String name();

    String uniqueName();

    String caption();

    int type();

    int childCount();

    @Nullable
    String key();

    @Nullable
    String parentUniqueName();

    int parentLevel();

    /** In a parent-child hierarchy its number of ancestors, and elsewhere the number of its level. */
    default int depth() {
        return this instanceof Stored stored ? stored.members().depth(stored.id()) : level().number();
    }

    /** A hidden member is listed only when it is asked for by name. */
    default boolean isVisible() {
        return !(this instanceof Defined defined) || defined.presentation().visible();
    }

    /** A member that is read from a table. */
    record Stored(LevelRow level, Members members, int id) implements MemberRow {
        @Override
        public int ordinal() {
            return id;
        }

        @Override
        public String name() {
            return members.name(id);
        }

        @Override
        public String uniqueName() {
            return members.uniqueName(id);
        }

        @Override
        public String caption() {
            return members.caption(id);
        }

        @Override
        public int type() {
            return members.level(id).isAll() ? ALL : REGULAR;
        }

        @Override
        public int childCount() {
            return members.childCount(id);
        }

        @Override
        public @Nullable String key() {
            Object key = members.key(id);
            return key == null ? null : Values.toText(key);
        }

        @Override
        public @Nullable String parentUniqueName() {
            return members.parent(id) == Members.NONE ? null : members.uniqueName(members.parent(id));
        }

        @Override
        public int parentLevel() {
            return members.parent(id) == Members.NONE
                    ? 0
                    : members.level(members.parent(id)).depth();
        }
    }

    /**
     * A measure or a calculated member.
     *
     * @param formula empty for a stored measure
     */
    record Defined(
            LevelRow level,
            int ordinal,
            String name,
            String uniqueName,
            Presentation presentation,
            Optional<CubeCalculations.CalculatedMemberInfo> formula)
            implements MemberRow {
        @Override
        public String caption() {
            return presentation.captionOr(name);
        }

        @Override
        public int type() {
            return formula.isPresent() ? FORMULA : MEASURE;
        }

        @Override
        public int childCount() {
            return 0;
        }

        @Override
        public String key() {
            return name;
        }

        @Override
        public @Nullable String parentUniqueName() {
            return parent().map(AxisMember::uniqueName).orElse(null);
        }

        @Override
        public int parentLevel() {
            return parent().map(AxisMember::levelNumber).orElse(0);
        }

        @Nullable
        String expression() {
            return formula.map(CubeCalculations.CalculatedMemberInfo::formula).orElse(null);
        }

        int scope() {
            return OleDb.scope(formula.filter(CubeCalculations.CalculatedMemberInfo::ofSession)
                    .isPresent());
        }

        private Optional<AxisMember> parent() {
            return formula.map(info -> info.member().parent());
        }
    }
}
