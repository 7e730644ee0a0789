package org.lamina.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.model.type.Kind;

/**
 * A statement to run.
 *
 * @param parameters one value for each {@code ?}: null, a number, or of a class that {@link Kind} names
 * @param role the model's role that limits what the statement may see
 * @param pushDown whether the engine may filter, join and aggregate; the answer is the same either way
 */
public record SqlRequest(String sql, List<@Nullable Object> parameters, Optional<String> role, boolean pushDown) {
    public SqlRequest {
        parameters = Collections.unmodifiableList(new ArrayList<>(parameters));
    }

    public static SqlRequest of(String sql) {
        return new SqlRequest(sql, List.of(), Optional.empty(), true);
    }

    public SqlRequest withParameters(List<@Nullable Object> values) {
        return new SqlRequest(sql, values, role, pushDown);
    }

    public SqlRequest withRole(Optional<String> name) {
        return new SqlRequest(sql, parameters, name, pushDown);
    }

    public SqlRequest withoutPushDown() {
        return new SqlRequest(sql, parameters, role, false);
    }
}
