"""config.toml on disk. A file that cannot be understood is never written to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arcade.errors import BadInputError
from arcade.store.files import write_whole
from arcade.store.settings import Changes, Settings, edited, parse_settings
from arcade.text import encoding_of


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise BadInputError(f"{path}: the file is cut short or is not text; save it as UTF-8") from None
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from None
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None


def _read(path: Path) -> tuple[str, str]:
    data = path.read_bytes() if os.path.exists(path) else b""
    return data.decode(encoding_of(data)), encoding_of(data)


def load_config(path: Path) -> Settings:
    """The settings in a file, if there is one. Raises BadInputError, with the cause, for a wrong one."""
    with _blaming(path):
        return parse_settings(_read(path)[0])


def save_config(path: Path, changes: Changes) -> None:
    """Changes some settings in the file, and leaves the rest of it as it is."""
    with _blaming(path):
        text, encoding = _read(path)
        if path.exists() and not os.access(path, os.W_OK):
            raise BadInputError("the file is read-only")
        write_whole(path, edited(text, changes).encode(encoding))
