package org.lamina.model.yaml;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;
import org.lamina.model.table.Passwords;
import org.lamina.model.table.Source;

/** Keeps the passwords that a model's text writes out from being stored with it. They stay in the model's file. */
public final class SourceSecrets {
    private SourceSecrets() {}

    /** The text with {@link Passwords#WITHHELD} in place of each such password. */
    public static String withhold(Path path, String text) {
        NavigableMap<Integer, UnaryOperator<String>> edits = new TreeMap<>();
        for (Setting setting : sources(path, text)) {
            Section source = FeedReader.sourceSection(setting);
            Setting url = source.get("url");
            String safeUrl = Passwords.withheldFrom(url.text());
            if (!safeUrl.equals(url.text())) {
                edits.put(url.offset(), whole -> url.rewrite(whole, safeUrl));
            }
            source.find("password")
                    .filter(password -> Passwords.isWrittenOut(password.text()))
                    .ifPresent(password ->
                            edits.put(password.offset(), whole -> password.rewrite(whole, Passwords.WITHHELD)));
        }
        String safe = text;
        for (UnaryOperator<String> edit : edits.descendingMap().values()) {
            safe = edit.apply(safe);
        }
        return safe;
    }

    /**
     * A deployed source with its withheld passwords, which are read from the model's file.
     *
     * @throws LaminaException if the file no longer has that source at that address
     */
    public static Source restore(Source deployed, Path modelFile) {
        if (!deployed.url().contains(Passwords.WITHHELD)
                && !deployed.password().equals(Optional.of(Passwords.WITHHELD))) {
            return deployed;
        }
        String problem;
        try {
            Optional<Source> written = sources(modelFile, Files.readString(modelFile)).stream()
                    .map(FeedReader::source)
                    .filter(source -> source.name().equals(deployed.name()))
                    .filter(source -> Passwords.withheldFrom(source.url()).equals(deployed.url()))
                    .findFirst();
            if (written.isPresent()) {
                return written.get();
            }
            problem = "does not have that source at the same address";
        } catch (IOException | LaminaException e) {
            problem = "cannot be read as a model";
        }
        throw new LaminaException(
                ErrorCode.INVALID_MODEL,
                "A store keeps no passwords, so that of source " + deployed.name() + " has to stay in " + modelFile
                        + ", which "
                        + problem
                        + ". Deploy the model from a file that stays, or write the password as ${NAME} and set"
                        + " that environment variable.");
    }

    private static List<Setting> sources(Path path, String text) {
        return ModelReader.root(path, text).named("sources");
    }
}
