"""Reads key files: the server's own key, and public keys as people save them and as `cat` joins them."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import asyncssh

from arcade.engine.decoding import decoded
from arcade.errors import ArcadeError, BadInputError
from arcade.store.files import PRIVATE, is_missing, write_new
from arcade.store.user_files import read_small_file

MOST_BYTES = 4 * 1024 * 1024  # of a list of keys
MOST_BYTES_OF_ONE_KEY = 64 * 1024
MOST_FILES = 5000
MOST_LINES = 50_000
BLOCK_START, BLOCK_END = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"


def host_key(path: Path) -> asyncssh.SSHKey:
    """Returns the server's key, made on the first run. A bad one is not replaced: clients would warn of an attack."""
    try:
        if is_missing(path):
            with suppress(FileExistsError):  # another server has just made it
                write_new(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), PRIVATE)
        return asyncssh.import_private_key(read_small_file(path, MOST_BYTES_OF_ONE_KEY, "a host key"))
    except OSError as error:
        raise ArcadeError(f"cannot use the host key {path}: {error.strerror}") from None
    except ValueError:
        raise BadInputError(f"{path} is not a private key; restore it, or delete it to make a new one") from None


def daily_secret(key: asyncssh.SSHKey) -> str:
    """Returns a secret made from the host key, so that there is only one to guard and back up."""
    return hashlib.sha256(b"daily voyage" + key.private_data).hexdigest()


def files_in(folder: str) -> list[str]:
    """Returns everything in a folder that is not hidden. Raises OSError, or BadInputError if there is too much."""
    names = [name for name in os.listdir(folder) if not name.startswith(".")]
    if len(names) > MOST_FILES:
        raise BadInputError(f"the folder has over {MOST_FILES:,} files")
    return [os.path.join(folder, name) for name in sorted(names)]


def is_named_as_a_key(path: str) -> bool:
    """Returns False for an editor's backup or `amy.pub.old`, since a key must not live on in a copy."""
    return Path(path).suffix.lower() in (".pub", ".txt", "") and not path.endswith(("~", "#"))


def entries_in(path: str, most_bytes: int) -> Iterator[tuple[int, str]]:
    """Yields each key's line or block of lines, after its line number. Raises OSError or BadInputError."""
    data = read_small_file(path, most_bytes, "a file of keys")
    if data.count(b"\n") > MOST_LINES:
        raise BadInputError(f"the file has over {MOST_LINES:,} lines, which is too many for a file of keys")
    return _entries(_lines(data))


def _lines(data: bytes) -> Iterable[str]:
    """Splits only at newlines, as sshd does. Each line is decoded alone, since each may be from another computer."""
    if b"\0" in data[:4]:  # the file starts in UTF-16, where a newline is not one byte
        return decoded(data).text.split("\n")
    # Where such a file was joined on, its newline leaves a zero byte behind.
    return (_text_of(line.lstrip(b"\0")) for line in data.split(b"\n"))


def _text_of(line: bytes) -> str:
    """Decodes a line. One that is not text is still a line, so that it is named and the others are read."""
    if not line.isascii() and not line.startswith(b"#"):
        with suppress(BadInputError):
            return decoded(line).text
    return line.decode("ascii", "replace")


def _entries(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    numbered = enumerate((line.lstrip("\ufeff").strip() for line in lines), start=1)
    for number, line in numbered:
        if line == BLOCK_START or line.startswith("-----BEGIN "):
            block = [line]
            for _, following in numbered:
                block.append(following)
                if following.startswith("----"):
                    break
            yield number, "\n".join(block)
        elif line and not line.startswith("#"):
            yield number, line
