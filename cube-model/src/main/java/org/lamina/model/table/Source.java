package org.lamina.model.table;

import java.util.Optional;

/** A database to load from. Its settings are kept as written: {@code ${NAME}} is expanded only when connecting. */
public record Source(String name, String url, Optional<String> user, Optional<String> password) {
    /** Leaves out the settings, which may hold secrets. */
    @Override
    public String toString() {
        return name;
    }
}
