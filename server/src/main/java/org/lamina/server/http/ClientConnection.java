package org.lamina.server.http;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** Takes one client's requests in turn and hands each to a worker. Its state is touched on the event loop only. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed write or close ends in channelInactive, which cleans up
final class ClientConnection extends ChannelInboundHandlerAdapter {
    private static final Duration LINGER = Duration.ofSeconds(5);

    private final SocketChannel channel;
    private final Router router;
    private final Executor workers;

    /** Requests that have begun to arrive and have no whole reply yet. The first is the one being answered. */
    private final Deque<Turn> turns = new ArrayDeque<>();

    private boolean closing;

    private static final class Turn {
        final Exchange exchange;
        final boolean keepAlive;
        boolean started;

        Turn(Exchange exchange, boolean keepAlive) {
            this.exchange = exchange;
            this.keepAlive = keepAlive;
        }
    }

    ClientConnection(SocketChannel channel, Router router, Executor workers) {
        this.channel = channel;
        this.router = router;
        this.workers = workers;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            if (!closing) {
                if (message instanceof HttpRequest request) {
                    begin(request);
                }
                if (message instanceof HttpContent content && !turns.isEmpty()) {
                    receive(content, turns.getLast().exchange.requestBody());
                }
                advance();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        turns.forEach(turn -> turn.exchange.abandon("The connection was closed."));
        turns.clear();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        channel.close();
    }

    private void begin(HttpRequest request) {
        Router.Match match = router.route(request);
        long limit = match.route().maxBodyBytes();
        RequestBody body = new RequestBody(
                limit,
                match.route().manners().patience(),
                () -> channel.eventLoop().execute(this::advance));
        if (request.decoderResult().isFailure()) {
            body.fail(Router.malformed(request.decoderResult().cause()));
        } else if (HttpUtil.getContentLength(request, 0L) > limit) {
            body.fail(HttpRefusal.tooLarge(limit));
        } else if (turns.isEmpty() && HttpUtil.is100ContinueExpected(request)) {
            channel.writeAndFlush(new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
        boolean keepAlive = request.protocolVersion().isKeepAliveDefault() && HttpUtil.isKeepAlive(request);
        turns.add(new Turn(new Exchange(channel, match, body), keepAlive));
    }

    private static void receive(HttpContent content, RequestBody body) {
        if (content.decoderResult().isFailure()) {
            body.fail(Router.malformed(content.decoderResult().cause()));
        } else {
            body.add(ByteBufUtil.getBytes(content.content()), content instanceof LastHttpContent);
        }
    }

    /** Reading goes on while a request is answered, because that is how a disconnection is noticed. */
    private void advance() {
        Turn first = turns.peek();
        channel.config()
                .setAutoRead(first == null
                        || (turns.size() == 1 && !first.exchange.requestBody().isFull()));
        if (first != null && !first.started && first.exchange.requestBody().isReady()) {
            first.started = true;
            start(first);
        }
    }

    private void start(Turn turn) {
        try {
            workers.execute(() -> {
                Optional<HttpObject> last = turn.exchange.answer();
                channel.eventLoop().execute(() -> finish(turn, last));
            });
        } catch (RejectedExecutionException e) {
            finish(turn, turn.exchange.answerWith(HttpRefusal.busy()));
        }
    }

    private void finish(Turn turn, Optional<HttpObject> last) {
        turns.remove(turn);
        if (last.isEmpty()) {
            channel.close();
        } else if (turn.keepAlive && turn.exchange.requestBody().isComplete()) {
            channel.writeAndFlush(last.get()).addListener(written -> advance());
        } else {
            closeAfter(last.get());
        }
    }

    /** Closing on a client that is still sending would reset the connection, and it would never see the reply. */
    private void closeAfter(HttpObject last) {
        closing = true;
        channel.config().setAutoRead(true);
        if (last instanceof HttpResponse response) {
            HttpUtil.setKeepAlive(response, false);
        }
        channel.writeAndFlush(last).addListener(written -> {
            channel.shutdownOutput();
            channel.eventLoop().schedule(() -> channel.close(), LINGER.toMillis(), TimeUnit.MILLISECONDS);
        });
    }
}
