package org.lamina.server.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.lamina.engine.query.Cancellation;
import org.lamina.model.table.Column;
import org.lamina.sql.SqlResult;
import org.lamina.store.snapshot.SnapshotLease;

class OpenCursorsTest {
    private final CountDownLatch released = new CountDownLatch(1);

    private OpenCursor endless() {
        SqlResult rows = new SqlResult() {
            @Override
            public List<Column> columns() {
                return List.of();
            }

            @Override
            public List<Object> next() {
                return List.of();
            }

            @Override
            public void close() {}
        };
        return new OpenCursor(rows, new SnapshotLease(null, released::countDown), new Cancellation(), 0);
    }

    @Test
    void anAbandonedCursorReleasesItsSnapshot() throws InterruptedException {
        try (OpenCursors cursors = new OpenCursors(Duration.ofMillis(20))) {
            String id = cursors.add(endless());
            assertThat(released.await(1, TimeUnit.MINUTES)).isTrue();
            assertThatThrownBy(() -> cursors.get(id).read(0, 1, new ArrayList<>()))
                    .hasMessageContaining("Run the statement again");
        }
    }

    @Test
    void aLostReplyIsAnErrorAndNotAGap() {
        OpenCursor cursor = endless();
        assertThat(cursor.read(0, 5, new ArrayList<>())).isTrue();
        assertThatThrownBy(() -> cursor.read(0, 5, new ArrayList<>())).hasMessageContaining("Run the statement again");
        assertThat(released.getCount()).isZero();
    }
}
