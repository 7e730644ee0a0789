package org.lamina.server.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.lamina.loader.jdbc.Login;
import org.lamina.model.mondrian.MondrianImport;
import org.lamina.model.table.Source;
import org.lamina.sql.SqlExpressionCompiler;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print the model for a Mondrian 3 schema, and list what it cannot carry over.")
final class ImportCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "mondrian", description = "The kind of schema.")
    private String kind = "";

    @Parameters(index = "1", paramLabel = "SCHEMA.xml", description = "The schema.")
    private Path schema = Path.of("");

    @Option(
            names = "--jdbc",
            paramLabel = "URL",
            required = true,
            description =
                    "The database that it describes. ${NAME} stands for an environment variable, also in the model.")
    private String url = "";

    private final Shell shell;

    ImportCommand(RootCommand root) {
        this.shell = root.shell();
    }

    @Override
    public Integer call() throws IOException {
        if (!kind.equals("mondrian")) {
            throw RootCommand.wrongCall(
                    "Only Mondrian schemas can be imported: lamina import mondrian SCHEMA.xml --jdbc URL");
        }
        MondrianImport.Result model = read();
        shell.out().append(model.yaml()).flush();
        model.notes().forEach(shell::say);
        return ExitStatus.DONE;
    }

    private MondrianImport.Result read() {
        Login login = Login.of(new Source("--jdbc", url, Optional.empty(), Optional.empty()), shell.environment());
        return login.withConnection(
                connection -> MondrianImport.run(schema, connection, url, new SqlExpressionCompiler()));
    }
}
