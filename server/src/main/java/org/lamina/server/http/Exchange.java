package org.lamina.server.http;

import static java.util.Objects.requireNonNull;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lamina.clients.api.Json;
import org.lamina.clients.api.Problem;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.error.Suggestions;
import org.lamina.server.service.Problems;

/** One request and its reply, as a handler sees them. The reply ends when the handler returns. */
public final class Exchange {
    public static final String JSON = "application/json";

    private final Channel channel;
    private final Router.Match match;
    private final RequestBody body;
    private final Cancellation cancellation = new Cancellation();
    private @Nullable ReplyBody reply;
    private @Nullable Gzip gzip;

    Exchange(Channel channel, Router.Match match, RequestBody body) {
        this.channel = channel;
        this.match = match;
        this.body = body;
    }

    /** What the route's {@code {id}} matched. */
    public String id() {
        return match.id();
    }

    public Optional<String> parameter(String name) {
        return match.parameters().getOrDefault(name, List.of()).stream().findFirst();
    }

    /** Refuses any other, since a misspelt parameter would silently have no effect. */
    public void allowParameters(String... names) {
        List<String> allowed = List.of(names);
        for (String given : match.parameters().keySet()) {
            if (!allowed.contains(given)) {
                throw new LaminaException(
                        ErrorCode.INVALID_REQUEST,
                        match.route().path() + " has no parameter '" + given + "'."
                                + Suggestions.didYouMean(given, allowed));
            }
        }
    }

    /** Whether the reply's status has left, so that a failure can no longer take its place. */
    public boolean isUnderWay() {
        return reply != null && reply.isUnderWay();
    }

    /** Reading throws if the body passes the route's limit or is cut short. */
    public InputStream body() {
        return body;
    }

    /** Cancelled when the client goes away. */
    public Cancellation cancellation() {
        return cancellation;
    }

    /** Starts the reply. Until much of it is written, a failure can still take its place. */
    public OutputStream reply(int status, String contentType) {
        return reply(status, contentType, Map.of());
    }

    public OutputStream reply(int status, String contentType, Map<String, String> headers) {
        discardGzip();
        ReplyBody started = start(HttpResponseStatus.valueOf(status), contentType);
        headers.forEach(started::setHeader);
        reply = started;
        if (!match.gzip()) {
            return started;
        }
        started.setHeader("Content-Encoding", "gzip");
        gzip = Gzip.onto(started);
        return gzip;
    }

    RequestBody requestBody() {
        return body;
    }

    void abandon(String why) {
        cancellation.cancel(why);
        body.fail(new LaminaException(ErrorCode.CANCELLED, why));
    }

    /** Runs the handler. Gives the reply's last message, or nothing if only a closed connection can tell of a failure. */
    Optional<HttpObject> answer() {
        try {
            match.route().handler().handle(this);
            if (gzip != null) {
                gzip.finish();
            }
            return Optional.of(requireNonNull(reply, "reply").end());
        } catch (IOException | RuntimeException | Error failure) {
            return channel.isActive() ? answerWith(failure) : Optional.empty();
        } finally {
            discardGzip();
        }
    }

    Optional<HttpObject> answerWith(Throwable failure) {
        Problem problem = Problems.of(failure);
        if (isUnderWay()) {
            return Optional.empty();
        }
        ReplyBody error = start(HttpRefusal.statusOf(failure), JSON);
        try {
            Json.write(problem, error);
            return Optional.of(error.end());
        } catch (IOException clientHasGone) {
            return Optional.empty();
        }
    }

    private ReplyBody start(HttpResponseStatus status, String contentType) {
        ReplyBody started = new ReplyBody(
                channel, status, contentType, match.route().manners().patience(), cancellation);
        match.headers().forEach(started::setHeader);
        return started;
    }

    private void discardGzip() {
        if (gzip != null) {
            gzip.discard();
            gzip = null;
        }
    }
}
