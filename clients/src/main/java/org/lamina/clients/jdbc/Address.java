package org.lamina.clients.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A connection's URL and properties. A property in the URL wins. */
final class Address {
    static final String PREFIX = "jdbc:lamina:";
    static final String ROLE = "role";
    static final String AGGREGATES = "aggregates";

    private static final int DEFAULT_PORT = 8080;
    private static final int LAST_PORT = 65_535;
    private static final Pattern SEPARATOR = Pattern.compile("[?;&]");

    final String url;
    final String host;
    final int port;
    final String user;
    final String role;
    final boolean aggregates;

    Address(String url, Properties info) throws SQLException {
        String[] parts = SEPARATOR.split(url.substring(PREFIX.length()), -1);
        Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        // Tools add properties of their own, so only the URL's are checked.
        info.stringPropertyNames().forEach(name -> settings.put(name, info.getProperty(name)));
        info.forEach((name, value) -> settings.put(name.toString(), value.toString()));
        try {
            URI server = new URI(parts[0]);
            if (server.getHost() == null
                    || server.getPort() > LAST_PORT
                    || server.getPath().length() > 1) {
                throw new URISyntaxException(parts[0], "no host and port");
            }
            this.host = server.getHost();
            this.port = server.getPort() < 0 ? DEFAULT_PORT : server.getPort();
            Map<String, String> ofUrl = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            for (int i = 1; i < parts.length; i++) {
                addSetting(parts[i], ofUrl);
            }
            settings.putAll(ofUrl);
        } catch (URISyntaxException | IllegalArgumentException e) {
            throw Failures.of(
                    Failures.CANNOT_CONNECT, "The URL must be like " + PREFIX + "//127.0.0.1:8080?role=NAME.", e);
        }
        String useAggregates = settings.getOrDefault(AGGREGATES, "true");
        if (!useAggregates.equalsIgnoreCase("true") && !useAggregates.equalsIgnoreCase("false")) {
            throw Failures.of(
                    Failures.CANNOT_CONNECT,
                    "The property aggregates must be true or false, not '" + useAggregates + "'.");
        }
        this.url = url;
        this.user = settings.getOrDefault("user", "");
        this.role = settings.getOrDefault(ROLE, "");
        this.aggregates = Boolean.parseBoolean(useAggregates);
    }

    private static void addSetting(String setting, Map<String, String> settings) throws SQLException {
        String[] pair = setting.split("=", 2);
        if (pair.length == 2 && (pair[0].equalsIgnoreCase(ROLE) || pair[0].equalsIgnoreCase(AGGREGATES))) {
            if (settings.put(pair[0], URLDecoder.decode(pair[1], UTF_8)) != null) {
                throw Failures.of(Failures.CANNOT_CONNECT, "The URL gives " + pair[0] + " twice.");
            }
        } else if (!setting.isEmpty()) {
            throw Failures.of(
                    Failures.CANNOT_CONNECT,
                    "The URL takes role=NAME and aggregates=false, but not '" + pair[0] + "'.");
        }
    }

    String authority() {
        return host + ":" + port;
    }
}
