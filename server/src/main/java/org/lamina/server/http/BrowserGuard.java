package org.lamina.server.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Keeps web pages out. Listening on loopback does not, since the user's browser is on loopback too. */
final class BrowserGuard {
    /** Any port, so that a tunnel works. A page that reaches us by DNS rebinding sends its own site's name. */
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?", Pattern.CASE_INSENSITIVE);

    /** What an HTML form can send. Some browsers send a form with no Origin. */
    private static final Set<String> FORM_TYPES =
            Set.of("application/x-www-form-urlencoded", "multipart/form-data", "text/plain");

    private BrowserGuard() {}

    /** Lets in the pages of the allowed origins alone. */
    static void check(HttpRequest request, Set<String> allowed) {
        List<String> hosts = request.headers().getAll(HttpHeaderNames.HOST);
        if (hosts.size() != 1 || !LOOPBACK_HOST.matcher(hosts.get(0)).matches()) {
            throw new HttpRefusal(HttpResponseStatus.FORBIDDEN, "The Host header must name 127.0.0.1 or localhost.");
        }
        for (String origin : request.headers().getAll(HttpHeaderNames.ORIGIN)) {
            if (!origin.equalsIgnoreCase("http://" + hosts.get(0)) && !allowed.contains(origin)) {
                throw new HttpRefusal(HttpResponseStatus.FORBIDDEN, "Requests from another Origin are refused.");
            }
        }
        CharSequence type = HttpUtil.getMimeType(request);
        if (type != null && FORM_TYPES.contains(type.toString().trim().toLowerCase(Locale.ROOT))) {
            throw new HttpRefusal(
                    HttpResponseStatus.UNSUPPORTED_MEDIA_TYPE,
                    "The Content-Type " + type + " is refused, because a web form could have sent it. Name the"
                            + " body's own type: text/xml, application/json or text/csv.");
        }
    }
}
