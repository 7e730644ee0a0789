package org.lamina.xmla.discover;

import org.lamina.model.type.DataType;

/** Numbers and identifiers that OLE DB for OLAP fixes. */
final class OleDb {
    static final int I4 = 3;
    static final int R8 = 5;
    static final int DATE = 7;
    static final int BOOL = 11;
    static final int VARIANT = 12;
    static final int UI2 = 18;
    static final int UI4 = 19;
    static final int I8 = 20;
    static final int WSTR = 130;

    private OleDb() {}

    /** The SCOPE of a member or a set: the whole cube, or one session. */
    static int scope(boolean ofSession) {
        return ofSession ? 2 : 1;
    }

    /** The DBTYPE of values as a reply carries them. */
    static int typeOf(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> BOOL;
            case INTEGER -> I4;
            case BIGINT -> I8;
            case DECIMAL, DOUBLE -> R8;
            case TEXT -> WSTR;
            case DATE, TIMESTAMP -> DATE;
        };
    }

    /** The GUID of a rowset of the first edition of the specification. */
    static String firstGuid(String start) {
        return start + "-5CF3-11CE-ADE5-00AA0044773D";
    }

    static String laterGuid(String start) {
        return start + "-8148-11D0-87BB-00C04FC33942";
    }
}
