package org.lamina.store.file;

import org.jspecify.annotations.Nullable;

/**
 * A file that is opened on first use. Snapshots share one instance per file, and the garbage collector unmaps it when
 * the last of them is gone.
 */
public final class LazyFile {
    private final FileFolder folder;
    private final String id;
    private volatile @Nullable ColumnFile opened;

    public LazyFile(FileFolder folder, String id) {
        this.folder = folder;
        this.id = id;
    }

    public ColumnFile get() {
        ColumnFile file = opened;
        return file != null ? file : open();
    }

    private synchronized ColumnFile open() {
        ColumnFile file = opened;
        if (file == null) {
            file = folder.open(id);
            opened = file;
        }
        return file;
    }
}
