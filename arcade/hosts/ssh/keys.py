"""The server's own key, and the public keys of players."""

import hashlib
import os
import re
from pathlib import Path

import asyncssh

from arcade.errors import BadInputError
from arcade.store.files import folder_lock, write_whole
from arcade.text import encoding_of, quoted


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on the first run. A damaged one is never replaced: every client would warn of an attack."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with folder_lock(path.parent):
        if not path.exists():
            write_whole(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), mode=0o600)
    try:
        return asyncssh.import_private_key(path.read_bytes())
    except ValueError:
        raise BadInputError(f"{path} is not a private key; restore it, or delete it to make a new one") from None


def daily_secret(key: asyncssh.SSHKey) -> str:
    """From the host key, so that there is only one secret to guard and back up."""
    return hashlib.sha256(b"daily voyage" + key.private_data).hexdigest()


def read_text(path: str) -> str:
    """A file's text, in whatever encoding it was saved. Raises BadInputError if it cannot be read."""
    try:
        data = Path(path).read_bytes()
        return data.decode(encoding_of(data))
    except (OSError, UnicodeError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', 'the file is not text')}") from None


def public_key(text: str) -> asyncssh.SSHKey:
    """The key in a line or a block. Raises BadInputError if there is none."""
    line = f"{text.strip()}\n".encode("ascii", "replace")  # a comment may be in any script
    try:
        return asyncssh.import_public_key(line)
    except ValueError:
        raise BadInputError("not a public key") from None


def fingerprint_in(source: str) -> str:
    """From a fingerprint, the text of a public key, or the name of a file that holds one."""
    if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}", source):
        return source
    try:
        return public_key(read_text(source) if os.path.exists(source) else source).get_fingerprint()
    except ValueError:
        raise BadInputError(f"{quoted(source)} is not a public key, a file with one, or a SHA256 fingerprint") from None
