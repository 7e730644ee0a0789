package org.lamina.loader.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Passwords;
import org.lamina.model.table.Source;

/** The settings of a source, with their environment variables filled in. */
public record Login(String source, String url, Optional<String> user, Optional<String> password) {
    private static final Pattern POSTGRES_PASSWORD = Pattern.compile("^(jdbc:postgresql:.*[?&])password=([^&]*)&?");

    public static Login of(Source source, Map<String, String> environment) {
        UnaryOperator<String> fill = text -> fill(text, source, environment);
        // PostgreSQL's driver logs a URL that it cannot parse, so the password travels beside it.
        Matcher inUrl = POSTGRES_PASSWORD.matcher(fill.apply(source.url()));
        Optional<String> password = inUrl.find()
                ? Optional.of(decode(inUrl.group(2)))
                : source.password().map(fill);
        return new Login(source.name(), inUrl.replaceFirst("$1"), source.user().map(fill), password);
    }

    /** Lends a plain connection of its own, for work that is no part of a run. */
    public <T> T withConnection(Function<Connection, T> work) {
        SourcePools.requireDriver(this);
        try (Connection connection = DriverManager.getConnection(url, user.orElse(null), password.orElse(null))) {
            return work.apply(connection);
        } catch (SQLException e) {
            throw new SourceException(this, "connect", e);
        }
    }

    /** A message without this login's passwords. */
    String redact(String message) {
        List<String> secrets = new ArrayList<>(Passwords.inUrl(url));
        password.filter(text -> !text.isEmpty()).ifPresent(secrets::add);
        secrets.sort(Comparator.comparingInt(String::length).reversed());
        String safe = message;
        for (String secret : secrets) {
            safe = safe.replace(secret, Passwords.WITHHELD);
        }
        return safe;
    }

    @Override
    public String toString() {
        return source;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return text;
        }
    }

    private static String fill(String text, Source source, Map<String, String> environment) {
        return Source.VARIABLE.matcher(text).replaceAll(variable -> {
            String value = environment.get(variable.group(1));
            if (value == null) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        "Source " + source.name() + " needs the environment variable " + variable.group(1)
                                + ", which is not set.");
            }
            return Matcher.quoteReplacement(value);
        });
    }
}
