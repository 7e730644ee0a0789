package org.lamina.engine.filter;

/** How many of some rows pass a filter, as far as statistics can tell. */
public enum Verdict {
    NONE,
    SOME,
    ALL;

    static Verdict of(boolean anyMayPass, boolean anyMayFail) {
        return !anyMayPass ? NONE : anyMayFail ? SOME : ALL;
    }
}
