package org.lamina.sql.parse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.model.error.LaminaException;
import org.lamina.model.type.DataType;
import org.lamina.sql.catalog.SqlCatalog;
import org.lamina.sql.dialect.Constants;

/** Compiles the statements for one catalog, and keeps the recent ones. It keeps no results. */
public final class Statements {
    private static final long CACHED_CHARACTERS = 300_000;
    private static final int CHARACTERS_PER_ENTRY = 300;

    private final Frontend frontend;
    private final Cache<Key, CompiledStatement> compiled = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(CACHED_CHARACTERS)
            .weigher((Key key, CompiledStatement _) -> key.sql().length() + CHARACTERS_PER_ENTRY)
            .build();

    private record Key(String sql, List<Optional<DataType>> types) {}

    /** A statement with a value for each of its parameters. */
    public record Bound(CompiledStatement statement, List<@Nullable Object> values) {}

    public Statements(SqlCatalog catalog) {
        this.frontend = new Frontend(catalog);
    }

    /** The query of an EXPLAIN statement, at its place in the text so that messages give the right position. */
    public static Optional<String> explained(String sql) {
        Tokens tokens = new Tokens(sql);
        StringBuilder query = new StringBuilder(sql);
        for (String word : List.of("EXPLAIN", "PLAN", "FOR")) {
            tokens.next();
            if (!tokens.text().equalsIgnoreCase(word)) {
                return word.equals("EXPLAIN") ? Optional.empty() : Optional.of(query.toString());
            }
            query.replace(tokens.start(), tokens.end(), " ".repeat(word.length()));
        }
        return Optional.of(query.toString());
    }

    public SqlCatalog catalog() {
        return frontend.catalog();
    }

    public Bound bind(String sql, List<@Nullable Object> parameters) {
        if (parameters.isEmpty()) {
            Template template = Template.of(sql);
            try {
                return bindExactly(template.sql(), template.values());
            } catch (LaminaException e) {
                // The text as written has the last word, and gives a mistake its right position.
                if (template.values().isEmpty()) {
                    throw e;
                }
            }
        }
        return bindExactly(sql, parameters);
    }

    /** Compiles a statement whose parameters have no values yet. */
    public CompiledStatement describe(String sql) {
        if (!sql.contains("?")) {
            CompiledStatement statement = bind(sql, List.of()).statement();
            return new CompiledStatement(statement.tree(), statement.columns(), List.of());
        }
        try {
            return frontend.compile(sql, ParameterTyping.fromContext());
        } catch (LaminaException untyped) {
            return frontend.compile(sql, ParameterTyping.asText());
        }
    }

    private Bound bindExactly(String sql, List<@Nullable Object> parameters) {
        List<@Nullable Object> values = new ArrayList<>();
        List<Optional<DataType>> types = new ArrayList<>();
        for (Object parameter : parameters) {
            Object value = parameter == null ? null : Constants.normalised(parameter);
            values.add(value);
            types.add(Optional.ofNullable(value).map(Constants::typeOf));
        }
        Key key = new Key(sql, types);
        CompiledStatement statement = compiled.getIfPresent(key);
        if (statement == null) {
            statement = frontend.compile(sql, ParameterTyping.of(types));
            compiled.put(key, statement);
        }
        return new Bound(statement, values);
    }
}
