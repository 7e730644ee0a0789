package org.lamina.model.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Words for failures of the file system, whose own messages often hold nothing but the path. */
public final class IoFailures {
    private IoFailures() {}

    /** A failure to change the disk. The action follows "Cannot". */
    public static LaminaException cannot(String action, IOException cause) {
        return new LaminaException(ErrorCode.STORE_FAILED, "Cannot " + action + ": " + reason(cause) + ".", cause);
    }

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
            return "a file is in the way at " + failure.getMessage();
        }
        return String.valueOf(
                failure instanceof FileSystemException file && file.getReason() != null
                        ? file.getReason()
                        : failure.getMessage());
    }
}
