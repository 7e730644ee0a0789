package org.lamina.store;

import java.util.List;
import org.lamina.store.catalog.Database;
import org.lamina.store.catalog.FileRow;
import org.lamina.store.catalog.ModelRows;
import org.lamina.store.catalog.NoteRows;
import org.lamina.store.catalog.StoredModel;
import org.lamina.store.file.FileFolder;
import org.lamina.store.run.LoggedRun;
import org.lamina.store.snapshot.Snapshot;

/**
 * All that a catalog knows of one snapshot, in a form that does not depend on its database.
 *
 * @param identity is the same for a store and those restored from it
 * @param files in their order, under the ids of their content
 */
public record CatalogCopy(
        String identity,
        StoredModel model,
        int lastColumnId,
        List<FileRow> files,
        List<NoteRows.Note> notes,
        List<LoggedRun> runs) {
    static CatalogCopy of(Database database, Snapshot snapshot, String identity) {
        List<FileRow> files = snapshot.tables().stream()
                .flatMap(table -> table.files().stream())
                .map(file -> FileRow.of(file).renamed(FileFolder::contentOf))
                .toList();
        return database.read(sql -> new CatalogCopy(
                identity,
                StoredModel.of(snapshot.deployed()),
                ModelRows.lastColumnId(sql),
                files,
                NoteRows.everything(sql, snapshot.id()),
                LoggedRun.upTo(sql, snapshot.id())));
    }
}
