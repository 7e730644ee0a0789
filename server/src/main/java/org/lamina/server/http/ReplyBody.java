package org.lamina.server.http;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.lamina.engine.query.Cancellation;

/**
 * A reply being written. A short one leaves in one piece with its length. A long one leaves in chunks, and the writer
 * waits for the client to take them.
 */
final class ReplyBody extends OutputStream {
    private static final int FIRST_CHUNK_BYTES = 64 << 10;
    /** Each chunk costs two switches between the writer and the event loop. */
    private static final int CHUNK_BYTES = 512 << 10;

    private static final int FIRST_CAPACITY = 2 << 10;
    private static final long CANCELLATION_CHECK_MILLIS = 100;

    private final Channel channel;
    private final Duration patience;
    private final Cancellation cancellation;
    private final HttpResponse head;
    /** Over plain arrays, so that a reply which is dropped needs no release. */
    private ByteBuf chunk =
            new UnpooledHeapByteBuf(UnpooledByteBufAllocator.DEFAULT, FIRST_CAPACITY, FIRST_CHUNK_BYTES);

    private byte[] leaving = new byte[0];
    private @Nullable ChannelFuture lastSent;

    ReplyBody(
            Channel channel,
            HttpResponseStatus status,
            String contentType,
            Duration patience,
            Cancellation cancellation) {
        this.patience = patience;
        this.cancellation = cancellation;
        this.channel = channel;
        this.head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, status);
        head.headers().set(HttpHeaderNames.CONTENT_TYPE, contentType).set("x-content-type-options", "nosniff");
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        chunk.writeByte(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            makeRoom();
            int count = Math.min(length - done, chunk.maxWritableBytes());
            chunk.writeBytes(bytes, offset + done, count);
            done += count;
        }
    }

    void setHeader(String name, String value) {
        head.headers().set(name, value);
    }

    /** Whether the status has left, so that no other reply can take this one's place. */
    boolean isUnderWay() {
        return lastSent != null;
    }

    /** The message that completes the reply. */
    HttpObject end() {
        if (isUnderWay()) {
            return new DefaultLastHttpContent(chunk);
        }
        FullHttpResponse whole = new DefaultFullHttpResponse(head.protocolVersion(), head.status(), chunk);
        whole.headers().set(head.headers());
        HttpUtil.setContentLength(whole, chunk.readableBytes());
        return whole;
    }

    private void makeRoom() throws IOException {
        if (chunk.maxWritableBytes() > 0) {
            return;
        }
        if (lastSent == null) {
            HttpUtil.setTransferEncodingChunked(head, true);
            lastSent = channel.writeAndFlush(head);
        }
        awaitTaken(lastSent);
        byte[] free = leaving.length == CHUNK_BYTES ? leaving : new byte[CHUNK_BYTES];
        leaving = chunk.array();
        lastSent = channel.writeAndFlush(new DefaultHttpContent(chunk));
        chunk = Unpooled.wrappedBuffer(free).clear();
    }

    private void awaitTaken(ChannelFuture sent) throws IOException {
        long start = System.nanoTime();
        while (!sent.awaitUninterruptibly(CANCELLATION_CHECK_MILLIS)) {
            cancellation.check();
            if (System.nanoTime() - start > patience.toNanos()) {
                // Closed first, so that this counts as a client that has gone and not as a failure of ours.
                channel.close().awaitUninterruptibly();
                throw new IOException("The client has stopped reading");
            }
        }
        if (!sent.isSuccess()) {
            throw new IOException("The client has gone", sent.cause());
        }
    }
}
