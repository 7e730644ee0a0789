package org.lamina.model.table;

import java.util.Optional;
import java.util.regex.Pattern;

/** A database to load from. Its settings are kept as written: {@code ${NAME}} is expanded only when connecting. */
public record Source(String name, String url, Optional<String> user, Optional<String> password) {
    /** Names an environment variable in a setting. */
    public static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    /** Leaves out the settings, which may hold secrets. */
    @Override
    public String toString() {
        return name;
    }
}
