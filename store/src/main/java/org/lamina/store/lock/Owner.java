package org.lamina.store.lock;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.lamina.model.error.ErrorCode;
import org.lamina.model.error.LaminaException;

/**
 * One open store, as others see it. It holds an operating-system lock on a file of its own, which the system frees
 * however the process ends; its processing locks, pins and uncommitted files count only while it does.
 *
 * <p>A JVM loses such a lock when it closes any handle on the file. So an owner's name starts with its process, and no
 * process opens the lock file of one of its own.
 */
public final class Owner implements AutoCloseable {
    private static final String LOCK_SUFFIX = ".lock";

    private final Path folder;
    private final String process;
    private final String name;
    private final FileChannel held;

    public Owner(Path folder) throws IOException {
        ProcessHandle self = ProcessHandle.current();
        long started = self.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
        this.folder = folder;
        this.process = self.pid() + "." + Long.toString(started, Character.MAX_RADIX) + ".";
        this.name = process + Long.toUnsignedString(new SplittableRandom().nextLong(), Character.MAX_RADIX);
        // Locked before it gets its name, or another process could take it for a dead owner's.
        Path unnamed = folder.resolve(name + ".new");
        held = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        held.lock();
        Files.move(unnamed, file(name, LOCK_SUFFIX), StandardCopyOption.ATOMIC_MOVE);
    }

    public String name() {
        return name;
    }

    public boolean isAlive(String owner) {
        if (owner.startsWith(process)) {
            return Files.exists(file(owner, LOCK_SUFFIX));
        }
        while (true) {
            try (FileChannel probe = FileChannel.open(file(owner, LOCK_SUFFIX), StandardOpenOption.READ)) {
                return probe.tryLock(0, Long.MAX_VALUE, true) == null;
            } catch (OverlappingFileLockException anotherThreadIsProbing) {
                Thread.onSpinWait();
            } catch (NoSuchFileException gone) {
                return false;
            } catch (IOException e) {
                throw failed(e);
            }
        }
    }

    /** The owners that are alive. Removes what dead ones left in the folder. */
    List<String> survivors() {
        List<String> alive = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + LOCK_SUFFIX)) {
            for (Path file : files) {
                String fileName = file.getFileName().toString();
                String owner = fileName.substring(0, fileName.length() - LOCK_SUFFIX.length());
                if (isAlive(owner)) {
                    alive.add(owner);
                } else {
                    deleteFiles(owner);
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
        return alive;
    }

    Path pinFile(String owner) {
        return file(owner, ".pin");
    }

    LaminaException failed(IOException cause) {
        return new LaminaException(ErrorCode.STORE_FAILED, "Cannot use " + folder + ": " + cause, cause);
    }

    @Override
    public void close() {
        try (held) {
            deleteFiles(name);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private void deleteFiles(String owner) throws IOException {
        Files.deleteIfExists(pinFile(owner));
        Files.deleteIfExists(file(owner, LOCK_SUFFIX));
    }

    private Path file(String owner, String suffix) {
        return folder.resolve(owner + suffix);
    }
}
