package org.lamina.server.http;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.MoreExecutors;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.ServerChannel;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/** Listens on 127.0.0.1. One thread moves the bytes, and each request that is being answered has a worker. */
public final class HttpServer implements AutoCloseable {
    public static final String HOST = "127.0.0.1";

    static final int MAX_CONCURRENT_REQUESTS = 256;

    private static final int MAX_PIECE_BYTES = 64 << 10;
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final EventLoopGroup loop =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("http-io"), NioIoHandler.newFactory());
    private final ExecutorService workers = new ThreadPoolExecutor(
            0,
            MAX_CONCURRENT_REQUESTS,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new DefaultThreadFactory("http-worker", true));
    private final ChannelGroup clients = new DefaultChannelGroup(loop.next(), true);
    private final CompletableFuture<Router> router = new CompletableFuture<>();
    private final Channel listener;

    /** Takes the port, 0 meaning any free one. Clients wait until {@link #serve} is called. */
    public HttpServer(int port) {
        ChannelFactory<ServerChannel> ipv4 =
                () -> new NioServerSocketChannel(SelectorProvider.provider(), SocketProtocolFamily.INET);
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channelFactory(ipv4)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        accept(channel);
                    }
                })
                .bind(new InetSocketAddress(InetAddresses.forString(HOST), port))
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            stopThreads();
            throw new LaminaException(
                    ErrorCode.CONFLICT,
                    "Cannot listen on " + HOST + ":" + port + ": "
                            + bound.cause().getMessage() + ". Choose another port with --port.",
                    bound.cause());
        }
        listener = bound.channel();
    }

    public void serve(List<Route> routes) {
        router.complete(new Router(routes));
        listener.config().setAutoRead(true);
    }

    public int port() {
        return ((InetSocketAddress) listener.localAddress()).getPort();
    }

    /** Closes every connection, which cancels its request, and waits for the handlers to return. */
    @Override
    public void close() {
        if (!loop.isShuttingDown()) {
            listener.close().awaitUninterruptibly();
            clients.close().awaitUninterruptibly();
            stopThreads();
        }
    }

    private void accept(SocketChannel channel) {
        clients.add(channel);
        channel.pipeline()
                .addLast(new HttpServerCodec(new HttpDecoderConfig().setMaxChunkSize(MAX_PIECE_BYTES)))
                .addLast(new ClientConnection(channel, router.join(), workers));
    }

    private void stopThreads() {
        MoreExecutors.shutdownAndAwaitTermination(workers, STOP_WAIT);
        loop.shutdownGracefully(0, STOP_WAIT.toSeconds(), TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
