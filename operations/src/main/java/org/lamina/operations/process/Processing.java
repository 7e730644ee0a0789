package org.lamina.operations.process;

import java.util.List;
import org.lamina.loader.request.Identity;
import org.lamina.loader.request.Load;
import org.lamina.loader.request.LoadMode;
import org.lamina.model.table.Feed;
import org.lamina.model.table.Table;
import org.lamina.operations.merge.Merges;
import org.lamina.operations.request.Request;
import org.lamina.operations.run.Run;
import org.lamina.store.lock.LockName;

/** The {@code process} operation. */
public final class Processing {
    private Processing() {}

    public static void process(Request.Process request, Run run) {
        List<Table> tables = run.services().tables(request.tables());
        run.commitOnce(tables.stream().map(table -> LockName.table(table.name())).toList(), change -> {
            for (Table table : tables) {
                if (table.feed().isPresent()) {
                    if (!(table.feed().get() instanceof Feed.FromFiles files)) {
                        throw new UnsupportedOperationException();
                    }
                    change.load(new Load(table.name(), FileGlob.find(files.glob(), change.transaction().snapshot()), LoadMode.defaultFor(table), new Identity.ByPath()));
                }
            }
        });
        Merges.mergeDue(tables, run);
    }
}
