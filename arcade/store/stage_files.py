"""Stage files on disk: the Tour's in the assets, and anybody's in a folder."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arcade.engine.stage import MAX_STAGE_BYTES
from arcade.errors import BadInputError
from arcade.resources import asset_names, asset_text
from arcade.text import encoding_of


class TourStop(NamedTuple):
    """One stage of the Tour, as its file's name tells of it."""

    game: str
    number: int
    key: str  # what --stage takes

    def title(self) -> str:
        """Its name, as the file gives it."""
        return self.key.replace("-", " ").title()

    def text(self) -> str:
        """Its TOML."""
        return asset_text(f"stages/{self.game}/{self.number:02}-{self.key}.toml")


@cache
def tour_of(game: str) -> tuple[TourStop, ...]:
    """A game's stages, in order. None of their files is opened."""
    stems = (stem.partition("-") for stem in asset_names(f"stages/{game}"))
    return tuple(TourStop(game, int(number), key) for number, _, key in stems)


def files_in(folder: Path | None) -> dict[str, Path]:
    """The stage files in a folder, by their names in lower case and without the ending."""
    try:
        paths = sorted(folder.iterdir()) if folder else []
    except OSError:
        return {}
    stages = (path for path in paths if path.suffix.lower() == ".toml" and not path.name.startswith("."))
    return {path.stem.lower(): path for path in stages if path.is_file()}


def read_stage_file(path: Path) -> str:
    """A file's text, in whatever encoding it was saved. Raises BadInputError, unread, if it is too big."""
    try:
        is_too_big = os.stat(path).st_size > MAX_STAGE_BYTES
        with open(path, "rb") as file:
            data = b"" if is_too_big else file.read(MAX_STAGE_BYTES + 1)  # a pipe or a device has no size
        if is_too_big or len(data) > MAX_STAGE_BYTES:
            raise BadInputError("the file is over 64 KiB, which is too big for a stage")
        return data.decode(encoding_of(data))
    except UnicodeError:
        raise BadInputError("the file is cut short, or is not text") from None
    except OSError as error:
        raise BadInputError(error.strerror) from None
