package org.lamina.xmla;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.lamina.engine.query.Cancellation;
import org.lamina.xmla.command.Command;
import org.lamina.xmla.command.CommandRunner;

/** Notes each commit that it is asked for. */
final class RecordingRunner implements CommandRunner {
    final List<List<Command>> commits = new ArrayList<>();
    final List<String> sessions = new ArrayList<>();
    final List<String> ended = new ArrayList<>();

    /** Gives the warnings of a commit, or throws. */
    Function<List<Command>, List<String>> outcome = commands -> List.of();

    @Override
    public List<String> run(List<Command> commands, String session, Cancellation cancellation) {
        List<String> warnings = outcome.apply(commands);
        cancellation.check();
        commits.add(commands);
        sessions.add(session);
        return warnings;
    }

    @Override
    public void sessionEnded(String session) {
        ended.add(session);
    }
}
