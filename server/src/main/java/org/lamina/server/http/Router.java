package org.lamina.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lamina.model.error.Suggestions;

/** Decides from a request's head who answers it. */
final class Router {
    /**
     * A route with what the request's head gave it.
     *
     * @param headers those of any reply
     */
    record Match(
            Route route, String id, Map<String, List<String>> parameters, Map<String, String> headers, boolean gzip) {}

    private final List<Route> routes;

    Router(List<Route> routes) {
        this.routes = List.copyOf(routes);
    }

    /** A request that is refused gets a route that says why. */
    Match route(HttpRequest request) {
        Manners manners = mannersAt(request.uri());
        Map<String, String> headers = new HashMap<>(manners.headers());
        String origin = request.headers().get(HttpHeaderNames.ORIGIN, "");
        boolean fromPage = manners.origins().contains(origin);
        if (fromPage) {
            headers.put("Access-Control-Allow-Origin", origin);
        }
        try {
            if (request.decoderResult().isFailure()) {
                throw malformed(request.decoderResult().cause());
            }
            BrowserGuard.check(request, manners.origins());
            return fromPage && request.method().equals(HttpMethod.OPTIONS)
                    ? preflight(request, headers)
                    : find(request, headers);
        } catch (HttpRefusal refusal) {
            Route refusing = Route.post(request.uri(), exchange -> {
                throw refusal;
            });
            return new Match(refusing, "", Map.of(), headers, false);
        }
    }

    private Manners mannersAt(String uri) {
        String path = trim(new QueryStringDecoder(uri).rawPath());
        return routes.stream()
                .filter(route -> route.match(path).isPresent())
                .findFirst()
                .map(Route::manners)
                .orElse(Manners.USUAL);
    }

    /** A browser asks whether the page may send its request. */
    private static Match preflight(HttpRequest request, Map<String, String> headers) {
        headers.put("Access-Control-Allow-Methods", "POST");
        headers.put(
                "Access-Control-Allow-Headers",
                request.headers().get(HttpHeaderNames.ACCESS_CONTROL_REQUEST_HEADERS, "Content-Type"));
        Route allowing = Route.post(request.uri(), exchange -> exchange.reply(200, "text/plain"));
        return new Match(allowing, "", Map.of(), headers, false);
    }

    private static String trim(String path) {
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    static HttpRefusal malformed(Throwable cause) {
        return new HttpRefusal(HttpResponseStatus.BAD_REQUEST, "The request is not valid HTTP: " + cause.getMessage());
    }

    private Match find(HttpRequest request, Map<String, String> headers) {
        try {
            return find(request, new QueryStringDecoder(request.uri()), headers);
        } catch (IllegalArgumentException badEscape) {
            throw malformed(badEscape);
        }
    }

    private Match find(HttpRequest request, QueryStringDecoder address, Map<String, String> headers) {
        HttpMethod method = request.method();
        String wanted = (method.equals(HttpMethod.HEAD) ? HttpMethod.GET : method).name();
        String path = address.path();
        String trimmed = trim(path);
        List<String> otherMethods = new ArrayList<>();
        for (Route route : routes) {
            Optional<String> id = route.match(trimmed);
            if (id.isPresent()) {
                if (route.method().equals(wanted)) {
                    return new Match(
                            route,
                            id.get(),
                            address.parameters(),
                            headers,
                            route.manners().compresses() && Gzip.isAcceptedBy(request));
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
