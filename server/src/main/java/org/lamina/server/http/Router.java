package org.lamina.server.http;

import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.error.Suggestions;

/** Decides from a request's head who answers it. */
final class Router {
    /** A route with what the request's address gave it. */
    record Match(Route route, String id, Map<String, List<String>> parameters) {}

    private final List<Route> routes;

    Router(List<Route> routes) {
        this.routes = List.copyOf(routes);
    }

    /** A request that is refused gets a route that says why. */
    Match route(HttpRequest request) {
        try {
            return admit(request);
        } catch (HttpRefusal refusal) {
            Route refusing = Route.post(request.uri(), exchange -> {
                throw refusal;
            });
            return new Match(refusing, "", Map.of());
        }
    }

    private Match admit(HttpRequest request) {
        if (request.decoderResult().isFailure()) {
            throw malformed(request.decoderResult().cause());
        }
        BrowserGuard.check(request);
        try {
            return find(request.method(), new QueryStringDecoder(request.uri()));
        } catch (IllegalArgumentException badEscape) {
            throw malformed(badEscape);
        }
    }

    static HttpRefusal malformed(Throwable cause) {
        return new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The request is not valid HTTP: " + cause.getMessage());
    }

    private Match find(HttpMethod method, QueryStringDecoder address) {
        String wanted = (method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method).name();
        String path = address.path();
        String trimmed = path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        List<String> otherMethods = new ArrayList<>();
        for (Route route : routes) {
            Optional<String> id = route.match(trimmed);
            if (id.isPresent()) {
                if (route.method().equals(wanted)) {
                    return new Match(route, id.get(), address.parameters());
                }
                otherMethods.add(route.method());
            }
        }
        if (otherMethods.isEmpty()) {
            throw HttpRefusal.notFound("There is nothing at " + path + "."
                    + Suggestions.didYouMean(
                            path, routes.stream().map(Route::path).toList()));
        }
        throw new HttpRefusal(
                HttpResponseStatus.METHOD_NOT_ALLOWED,
                path + " takes " + String.join(" or ", otherMethods) + ", not " + method + ".");
    }
}
