"""The files that a host may edit while the server runs. Whatever is wrong with an edit is logged."""

import os
from contextlib import suppress
from pathlib import Path

from arcade.engine.setup import AnySetup
from arcade.errors import ArcadeError, BadInputError
from arcade.hosts.ssh import keys
from arcade.hosts.ssh.authorized import AuthorizedKeys, Permit
from arcade.play.catalog import Catalog
from arcade.play.stages import clash_with_tour, setup_in
from arcade.store.user_files import files_in, visible_files
from arcade.text import counted

Stamp = tuple[int, ...] | None


def _stamp(path: str | Path) -> Stamp:
    """Returns something that changes whenever the file does."""
    with suppress(OSError):
        status = os.stat(path)
        return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size
    return None


class KeyFile:
    """A private server's keys, from a file or a folder. Only what is there now gets in."""

    def __init__(self, path: str) -> None:
        """Raises BadInputError, with the place and the cause, if there is no key or the file has a bad line.

        In a folder, one student's bad file keeps nobody else out.
        """
        self._path = path
        self._stamps = self._stamps_now()
        self._is_second_look = False
        self.keys = AuthorizedKeys(path)
        self.replaced: dict[str, str] = {}  # the new fingerprint for each one that `players rekey` has replaced
        if self.keys.faults and not os.path.isdir(path):
            raise BadInputError(self.keys.faults[0])
        if not self.keys:
            raise BadInputError(next(iter(self.problems()), f"{path} holds no public key"))

    def summary(self) -> str:
        """Returns a line that says how many keys there are."""
        if not self.keys:
            return f"0 keys loaded from {self._path}, so nobody is admitted"
        return f"{counted(len(self.keys), 'key')} loaded from {self._path}"

    def problems(self) -> list[str]:
        """Returns a line for everything that could not be used."""
        return [*self.keys.faults, *self.keys.warnings]

    def __contains__(self, fingerprint: str | None) -> bool:
        return fingerprint is not None and bool(self._listed_as(fingerprint))

    def permit(self, fingerprint: str, address: str, now: float) -> Permit | None:
        """Returns the line that lets a key in, if there is one."""
        for listed in self._listed_as(fingerprint):
            if permit := self.keys.permit(listed, address, now):
                return permit
        return None

    def _listed_as(self, fingerprint: str) -> list[str]:
        """Returns the listed keys that stand for this one: itself, or else those that it has replaced."""
        if fingerprint in self.keys:
            return [fingerprint]
        return [old for old, new in self.replaced.items() if new == fingerprint and old in self.keys]

    def look_again(self) -> list[str]:
        """Reads the keys if they have changed, and returns lines for the log."""
        stamps = self._stamps_now()
        if stamps == self._stamps and not self.keys.is_worth_retrying and not self._is_second_look:
            return []
        latest = AuthorizedKeys(self._path)
        if self._may_be_in_mid_save(latest) and not self._is_second_look:
            self._is_second_look = True
            return []
        is_news = stamps != self._stamps or latest.faults != self.keys.faults
        self.keys, self._stamps, self._is_second_look = latest, stamps, False
        return [*self.problems(), self.summary()] if is_news else []

    def _may_be_in_mid_save(self, latest: AuthorizedKeys) -> bool:
        """Returns whether an editor may have emptied or moved a file to write it, which should throw nobody out."""
        has_lost_keys = any(fingerprint not in latest for fingerprint in self.keys.comments())
        has_new_problems = [*latest.faults, *latest.warnings] != self.problems()
        return has_lost_keys and (not latest or has_new_problems)

    def _stamps_now(self) -> list[Stamp]:
        paths = [self._path]
        with suppress(OSError, BadInputError):  # it is not a folder, or else reading it will say what is wrong
            paths += keys.files_in(self._path)
        return [_stamp(path) for path in paths]


class StageFolder:
    """The last good form of each of the host's stages."""

    def __init__(self, catalog: Catalog, folder: Path) -> None:
        self.path = folder
        self.good: dict[Path, AnySetup] = {}
        self._catalog = catalog
        self._stamps: dict[Path, Stamp] = {}
        self._trouble = ""

    def look_again(self) -> list[str]:
        """Reads whatever has changed, and returns lines for the log."""
        earlier_trouble, self._trouble = self._trouble, ""
        try:
            visible_files(self.path)
        except BadInputError as error:  # a folder that cannot be read is not an empty one
            self._trouble = f"{error}; the last good stages stay"
            return [] if self._trouble == earlier_trouble else [self._trouble]
        earlier, self._stamps = self._stamps, {path: _stamp(path) for path in files_in(self.path).values()}
        news = []
        for path in earlier.keys() - self._stamps.keys():
            self.good.pop(path, None)
            news.append(f"the stage {path.name} is gone")
        for path, stamp in self._stamps.items():
            if stamp == earlier.get(path):
                continue
            try:
                self.good[path] = setup_in(self._catalog, path)
                news.append(f"the stage {path.name} is loaded")
                if clash := clash_with_tour(self._catalog, path):
                    news.append(clash)
            except ArcadeError as error:
                news.append(f"{error}; the last good one stays" if path in self.good else str(error))
        return news
