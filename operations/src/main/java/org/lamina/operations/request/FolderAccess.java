package org.lamina.operations.request;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * The folders in which a process keeps backups, archives, exports and filed inputs.
 *
 * @param confined false for a user's own command, which may go wherever the user may
 */
public record FolderAccess(boolean confined, List<Path> folders) {
    public static final FolderAccess ANYWHERE = new FolderAccess(false, List.of());

    public FolderAccess {
        folders = List.copyOf(folders);
    }

    public static FolderAccess only(List<Path> folders) {
        return new FolderAccess(true, folders);
    }

    /** Returns the path to use, which is absolute. Neither ".." nor a link leads out of the folders. */
    public Path allow(Path path) {
        Path plain = path.toAbsolutePath().normalize();
        if (confined && folders.stream().noneMatch(folder -> isInside(plain, folder))) {
            throw new LaminaException(
                    ErrorCode.INVALID_REQUEST,
                    plain
                            + " is outside the folders that this server may use. Start it with: lamina serve --folder DIR");
        }
        return plain;
    }

    public static boolean isInside(Path path, Path folder) {
        return real(path).flatMap(found -> real(folder).map(found::startsWith)).orElse(false);
    }

    /** With the links in its existing part followed. Empty if one leads nowhere. */
    private static Optional<Path> real(Path path) {
        Path plain = path.toAbsolutePath().normalize();
        Path existing = plain;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        try {
            return Optional.of(existing.toRealPath().resolve(existing.relativize(plain)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
