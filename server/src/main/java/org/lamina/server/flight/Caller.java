package org.lamina.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.flight.CallHeaders;
import org.apache.arrow.flight.FlightConstants;
import org.apache.arrow.flight.FlightProducer;

/** What a client has chosen in the headers of its call. */
record Caller(Optional<String> role, boolean aggregates) {
    static Caller of(FlightProducer.CallContext call) {
        CallHeaders headers = call.getMiddleware(FlightConstants.HEADER_KEY).headers();
        String aggregates = Objects.requireNonNullElse(headers.get("aggregates"), "true");
        if (!aggregates.equalsIgnoreCase("true") && !aggregates.equalsIgnoreCase("false")) {
            throw Statuses.invalid("The header aggregates must be true or false, not '" + aggregates + "'.");
        }
        // A header is ASCII, so other letters of a name come as in a URL.
        return of(decoded(Objects.requireNonNullElse(headers.get("role"), "")), Boolean.parseBoolean(aggregates));
    }

    /** An empty role is none. */
    static Caller of(String role, boolean aggregates) {
        return new Caller(Optional.of(role).filter(name -> !name.isEmpty()), aggregates);
    }

    /** A query takes several calls, and a limit holds even if the client names it only in an earlier one. */
    Caller after(Caller earlier) {
        return new Caller(earlier.role.or(() -> role), aggregates && earlier.aggregates);
    }

    private static String decoded(String role) {
        try {
            return URLDecoder.decode(role.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw Statuses.invalid(
                    "The header role has a % that two hexadecimal digits do not follow. Write % as %25.");
        }
    }
}
