"""The files that a host may edit while the server runs. A bad edit is logged, and the last good one stays."""

import os
from contextlib import suppress
from pathlib import Path

import asyncssh

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError
from arcade.hosts.ssh.authorized import AuthorizedKeys, Permit
from arcade.session.catalog import Catalog
from arcade.session.stages import setup_in
from arcade.store.stage_files import files_in
from arcade.text import counted

Stamp = tuple[int, int, int] | None


def _stamp(path: str | Path) -> Stamp:
    """Something that changes whenever the file does."""
    with suppress(OSError):
        status = os.stat(path)
        return status.st_ino, status.st_mtime_ns, status.st_size
    return None


class KeyFile:
    """A private server's keys."""

    def __init__(self, path: str) -> None:
        """Raises BadInputError, with the line and the cause, if the file cannot be used."""
        self._path, self._stamp = path, _stamp(path)
        self.keys = AuthorizedKeys(path)

    def summary(self) -> str:
        """How many keys there are."""
        return f"{counted(len(self.keys.comments()), 'key')} loaded from {self._path}"

    def permit(self, key: asyncssh.SSHKey, address: str, now: float) -> Permit | None:
        """The terms on which a key gets in, if it does."""
        return self.keys.permit(key, address, now)

    def look_again(self) -> list[str]:
        """Reads the file if it has changed, and returns lines for the log."""
        if (stamp := _stamp(self._path)) == self._stamp:
            return []
        self._stamp = stamp
        try:
            self.keys = AuthorizedKeys(self._path)
        except ArcadeError as error:
            return [f"{error}; the last good keys stay"]
        return [self.summary()]


class StageFolder:
    """The last good form of each of the host's stages."""

    def __init__(self, catalog: Catalog, folder: Path) -> None:
        self.path = folder
        self.good: dict[Path, AnySetup] = {}
        self._catalog = catalog
        self._stamps: dict[Path, Stamp] = {}

    def look_again(self) -> list[str]:
        """Reads whatever has changed, and returns lines for the log."""
        earlier, self._stamps = self._stamps, {path: _stamp(path) for path in files_in(self.path).values()}
        news = []
        for path in earlier.keys() - self._stamps.keys():
            self.good.pop(path, None)
            news.append(f"the stage {path.name} is gone")
        for path in (path for path, stamp in self._stamps.items() if stamp != earlier.get(path)):
            try:
                self.good[path] = setup_in(self._catalog, path)
                news.append(f"the stage {path.name} is loaded")
            except ArcadeError as error:
                news.append(f"{error}{'; the last good one stays' * (path in self.good)}")
        return news
