"""File operations that are safe against a crash and against other arcades."""

import errno
import os
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PRIVATE, PRIVATE_FOLDER = 0o600, 0o700
_READABLE_BY_ALL = 0o644
_PERMISSION_BITS = 0o777
_NETWORK_FILE_SYSTEMS = ("nfs", "cifs", "smb", "afs", "afp", "webdav", "davfs", "ceph", "fuse.sshfs")
_NO_HARD_LINKS = (errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL)  # as FAT and some shares answer
_FOLDER_LOCK_SECONDS, _POLL_SECONDS = 10, 0.01


def is_missing(path: Path) -> bool:
    """Returns whether the system says that there is no such file. Raises OSError if it cannot tell.

    `Path.exists` will not do: it takes some failures for "no", and from Python 3.14 all of them.
    """
    try:
        os.stat(path)
    except FileNotFoundError:
        return True
    return False


def make_folder(folder: Path) -> None:
    """Makes a folder, and any above it, that only the owner can enter. One that is there already is left as it is."""
    if is_missing(folder):
        if folder.parent != folder:
            make_folder(folder.parent)
        folder.mkdir(PRIVATE_FOLDER, exist_ok=True)


def write_whole(path: Path, data: bytes, mode: int = _READABLE_BY_ALL) -> None:
    """Replaces a file's contents, wholly or not at all. It keeps its owner and mode, and a link is followed."""
    path = path.resolve()
    with _draft_of(path, data, mode) as draft:
        copy_ownership(path, draft)
        draft.replace(path)
    sync(path.parent)


def write_new(path: Path, data: bytes, mode: int = _READABLE_BY_ALL) -> None:
    """Makes a file, whole or not at all. Raises FileExistsError, and changes nothing, if there is one."""
    with _draft_of(path, data, mode) as draft:
        move_to_free_name(draft, path)


@contextmanager
def _draft_of(path: Path, data: bytes, mode: int) -> Iterator[Path]:
    make_folder(path.parent)
    with draft_path(path) as draft:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft


@contextmanager
def draft_path(path: Path) -> Iterator[Path]:
    """Yields a free, hidden name beside a file, and afterwards deletes whatever is left under that name."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.unlink(missing_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def move_to_free_name(file: Path, name: Path) -> None:
    """Renames a file, but never over another: for that, the system itself raises FileExistsError."""
    try:
        os.link(file, name)
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        name.touch(PRIVATE, exist_ok=False)
        file.replace(name)
    file.unlink(missing_ok=True)
    sync(name.parent)


def sync(path: Path) -> None:
    """Makes a file, or the names in a folder, outlast a power cut, as far as the system allows."""
    with suppress(OSError):
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def copy_ownership(old: Path, new: Path) -> None:
    """Gives a replacement the mode of the file that it replaces, if any, and its owner as far as is allowed."""
    with suppress(FileNotFoundError):
        status = old.stat()
        new.chmod(status.st_mode & _PERMISSION_BITS)
        with suppress(PermissionError, AttributeError):  # Windows has no chown
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)


def is_on_network(folder: Path) -> bool:
    """Returns whether the folder is on a network file system. Raises OSError if the system will not say."""
    if sys.platform == "linux" and os.major(folder.stat().st_dev):
        return False  # it is on a disk: Linux gives every file system that has none the major number 0
    import psutil  # only now, since it adds a tenth to the start-up

    folder = folder.resolve()
    if folder.drive.startswith("\\\\"):  # a Windows share that has no drive letter
        return True
    mounts = {Path(mount.mountpoint): mount for mount in psutil.disk_partitions(all=True)}
    for place in (folder, *folder.parents):
        if mount := mounts.get(place):
            return mount.fstype.startswith(_NETWORK_FILE_SYSTEMS) or "remote" in mount.opts.split(",")
    return False


# The system's locks are for a whole process, so its own sessions are kept apart here.
_held: weakref.WeakValueDictionary[Path, "Claim"] = weakref.WeakValueDictionary()
_held_lock = threading.Lock()


class Claim:
    """A lock file. The system frees it however its holder ends, so it is never stale."""

    def __init__(self, path: Path) -> None:
        """Raises BlockingIOError if it is held. Where no lock can be made, it guards only this process."""
        self._path = path
        with _held_lock:
            if path in _held:
                raise BlockingIOError
            self._unlock = weakref.finalize(self, _lock(path))
            _held[path] = self

    def release(self, for_good: bool = False) -> None:
        """Frees the lock. `for_good` removes its file too, which is safe only if nobody will want it again."""
        with _held_lock:
            _held.pop(self._path, None)
            self._unlock()
        if for_good:
            with suppress(OSError):
                self._path.unlink()


def _lock(path: Path) -> Callable[[], None]:
    """Locks a file, and returns the function that unlocks it."""
    try:
        from fasteners import InterProcessLock

        lock = InterProcessLock(path)
        is_ours = lock.acquire(blocking=False)
    except (ImportError, OSError, threading.ThreadError):
        return lambda: None
    if not is_ours:
        raise BlockingIOError
    unlock: Callable[[], None] = lock.release
    return unlock


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Keeps other arcades from making or replacing files there. One that hangs is not waited for for ever."""
    claim, deadline = None, time.monotonic() + _FOLDER_LOCK_SECONDS
    while claim is None and time.monotonic() < deadline:
        try:
            claim = Claim(folder / ".lock")
        except BlockingIOError:
            time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        if claim:
            claim.release()
